//! An SVM on k-mer spectra and dense views of proteins, with its support vectors.

use std::sync::{Arc, OnceLock};

use protclass_features::spectrum::{self, Spectrum};
use protclass_math::{Counts, Table};
use protclass_seq::Sequence;
use protclass_svm::{Kernel, KernelParams, Prepared, Samples, Svm, SvmParams};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Known;
use crate::{
    Evidence, Findings, ModelParams, Prediction,
    batch::{Batch, once},
    corpus::Training,
    error::{Result, consistent},
};

/// The inner folds that the SVM's own probabilities are calibrated on.
const CALIBRATION_FOLDS: usize = 3;

/// A view with a row of numbers for each protein.
pub(super) type Dense = Arc<Table<f32>>;

/// The training proteins in all their views, with the kernel fitted on them.
pub(super) struct Problem<'a> {
    training: &'a Training<'a>,
    spectra: Vec<Spectrum>,
    dense: Vec<Dense>,
    pub(super) samples: Samples,
    pub(super) kernel: Kernel,
}

impl<'a> Problem<'a> {
    /// `dense` has a row for each reference. The kernel's views are the spectra, then those.
    pub(super) fn new(
        params: &ModelParams,
        training: &'a Training<'a>,
        spectra: Vec<Spectrum>,
        dense: impl IntoIterator<Item: Into<Dense>>,
        kernel: &KernelParams,
    ) -> Result<Self> {
        let dense: Vec<Dense> = dense.into_iter().map(Into::into).collect();
        let counts = training.corpus.spectra(&spectra);
        let samples = samples(counts.iter().map(|counts| counts.select(&training.rows)), &dense)?;
        let mut kernel = kernel.fit(&samples, &(0..training.len()).collect::<Vec<_>>())?;
        if params.learn_weights {
            kernel = kernel.aligned(&samples, &training.examples())?;
        }
        Ok(Self { training, spectra, dense, samples, kernel })
    }

    pub(super) fn solve(self, params: &SvmParams) -> Result<Machine> {
        let training = self.training;
        let progress = training.context().stage("training the SVM", training.len());
        let svm = params.fit(
            &self.kernel,
            &self.samples,
            &training.examples(),
            training.classes.len(),
            &progress,
        )?;
        Ok(self.keep(svm, params))
    }

    /// Like [`solve`](Self::solve), with probabilities.
    pub(super) fn solve_calibrated(self, params: SvmParams) -> Result<Machine> {
        self.solve(&params.with_calibration_folds(Some(CALIBRATION_FOLDS)))
    }

    /// Keeps what `svm` needs of the training proteins.
    pub(super) fn keep(self, svm: Svm, params: &SvmParams) -> Machine {
        let sequence = |&reference: &usize| {
            self.training.corpus.set.proteins()[self.training.rows[reference]].sequence.clone()
        };
        let counted = if self.spectra.is_empty() { &[] } else { svm.support() };
        Machine {
            sequences: counted.iter().map(sequence).collect(),
            dense: self.dense.iter().map(|view| view.select(svm.support()).into()).collect(),
            spectra: self.spectra,
            kernel: self.kernel,
            cost: params.cost,
            svm,
            prepared: OnceLock::new(),
        }
    }
}

fn samples(counts: impl IntoIterator<Item = Counts>, dense: &[Dense]) -> Result<Samples> {
    let sparse = Samples::default().with_counts(counts)?;
    Ok(dense.iter().try_fold(sparse, |samples, view| samples.with_table(Arc::clone(view)))?)
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Machine {
    spectra: Vec<Spectrum>,
    /// The support vectors' sequences, which are far smaller than their spectra.
    sequences: Vec<Sequence>,
    /// The support vectors' dense views.
    dense: Vec<Dense>,
    kernel: Kernel,
    svm: Svm,
    cost: f64,
    #[serde(skip)]
    prepared: OnceLock<Prepared>,
}

impl Machine {
    /// What `read` makes of each query's row and decisions. `dense` has a row for each query.
    pub(super) fn decide<T: Send>(
        &self,
        queries: &Batch,
        dense: &[Dense],
        read: impl Fn(usize, protclass_svm::Prediction) -> T + Sync,
    ) -> Result<Vec<T>> {
        let support = once(&self.prepared, || {
            let counts = spectrum::count(&self.spectra, &self.sequences);
            Ok(self.kernel.prepare(&samples(counts, &self.dense)?)?)
        })?;
        let samples = samples(spectrum::count(&self.spectra, &queries.proteins), dense)?;
        let mut results = Vec::with_capacity(queries.len());
        for rows in (0..queries.len()).collect::<Vec<_>>().chunks(self.svm.batch_size()) {
            let decided = self.svm.predict(support, &samples.select(rows)?)?;
            results.par_extend(
                decided.into_par_iter().zip(rows).map(|(decided, &row)| read(row, decided)),
            );
        }
        Ok(results)
    }

    /// The calls of a calibrated SVM.
    pub(super) fn classify(&self, queries: &Batch, dense: &[Dense]) -> Result<Vec<Prediction>> {
        self.decide(queries, dense, |_, decided| {
            let findings = Findings { margins: decided.margins, ..Findings::default() };
            let scores = decided.probabilities.unwrap_or_default();
            Prediction::call(decided.class, scores, Evidence::Svm, None, findings)
        })
    }

    pub(super) fn check(&self, known: Known) -> Result<()> {
        let support = self.svm.support().len();
        let sound = self.svm.classes() == known.classes
            && self.kernel.weights().len() == self.spectra.len() + self.dense.len()
            && (self.spectra.is_empty() || self.sequences.len() == support)
            && self.dense.iter().all(|view| view.nrows() == support);
        consistent(sound, "support vectors")
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![
            (
                "kernels",
                format!(
                    "{} on k-mer spectra, {} on other views",
                    self.spectra.len(),
                    self.dense.len()
                ),
            ),
            ("cost", self.cost.to_string()),
            ("support vectors", self.svm.support().len().to_string()),
        ];
        if self.svm.left_out() > 0 {
            facts.push(("left out by the memory budget", self.svm.left_out().to_string()));
        }
        facts
    }
}

/// The parts of the training proteins' embeddings, if there are any.
pub(super) fn embedding_views(training: &Training) -> Result<Vec<Dense>> {
    Ok(training
        .corpus
        .batch
        .embedding_parts()?
        .iter()
        .map(|part| part.select(&training.rows).into())
        .collect())
}
