//! Cross-validation.

mod evaluation;
mod text;

use std::{fmt, time::Instant};

use protclass_eval::Folds;

use crate::{
    Context, ModelError, ModelParams, TrainingSet, corpus::Corpus, error::Result, homology,
};
pub use evaluation::{Evaluation, HeldOut, Subset};
pub use text::Comparison;

/// A training set and its folds, ready to try methods on. Whatever a method fits or chooses sees
/// the training part of a fold alone, and the test part goes through the same code as any query.
///
/// ```
/// use protclass_model::{Context, CrossValidation, Method, ModelParams};
///
/// let (set, context) = (protclass_model::example::training_set(), Context::default());
/// let validation = CrossValidation::new(&set, set.stratified_folds(3, 0)?, &context)?;
/// let evaluation = validation.run(&ModelParams::new(Method::Cs1nn))?;
/// assert!(evaluation.metrics.accuracy > 0.9);
/// println!("{evaluation}");
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
pub struct CrossValidation<'a> {
    corpus: Corpus<'a>,
    folds: Folds,
    close: Option<Vec<bool>>,
}

impl<'a> CrossValidation<'a> {
    /// Makes the proteins' profiles, which all folds and methods share.
    pub fn new(set: &'a TrainingSet, folds: Folds, context: &'a Context) -> Result<Self> {
        if folds.assignment().len() != set.proteins().len() {
            return Err(ModelError::FoldSize {
                folds: folds.assignment().len(),
                proteins: set.proteins().len(),
            });
        }
        let mut corpus = Corpus::new(set, true, context)?;
        corpus.folds = folds.assignment().to_vec();
        Ok(Self { corpus, folds, close: None })
    }

    /// Looks for each test protein's best homologue in its training part, so that evaluations give
    /// the accuracy with and without a [close](crate::CLOSE_IDENTITY) one.
    pub fn with_homologues(self) -> Result<Self> {
        let close = homology::close_in_training(
            self.corpus.set.proteins(),
            &self.folds,
            self.corpus.batch.context,
        )?;
        Ok(Self { close: Some(close), ..self })
    }

    /// How many proteins got no profile from the context's source, and use their BLOSUM62 rows.
    pub fn without_profile(&self) -> usize {
        self.corpus.batch.profiles.iter().filter(|profile| profile.is_none()).count()
    }

    /// Trains and tests on each fold.
    pub fn run(&self, params: &ModelParams) -> Result<Evaluation> {
        params.check()?;
        let (start, corpus) = (Instant::now(), &self.corpus);
        let progress = corpus.batch.context.stage("folds", self.folds.splits().len());
        let (mut held_out, mut axes) = (Vec::new(), Vec::new());
        for split in self.folds.splits() {
            let model = params.fit_part(&corpus.part(split.train))?;
            let calls = model.classify(&corpus.batch.select(&split.test))?;
            held_out.extend(split.test.iter().zip(calls).map(|(&protein, call)| HeldOut {
                protein,
                fold: split.fold,
                outcome: corpus.set.outcome(protein, &call),
                confidence: call.confidence(),
                evidence: call.evidence,
                close_homologue: self.close.as_ref().map(|close| close[protein]),
            }));
            axes.extend(model.map().map(|map| map.ca().axes()));
            progress(1);
        }
        held_out.sort_by_key(|held| held.protein);
        Evaluation::new(params.method, corpus.set.classes(), held_out, axes, start.elapsed())
    }
}

impl fmt::Debug for CrossValidation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CrossValidation")
            .field("folds", &self.folds.names())
            .finish_non_exhaustive()
    }
}
