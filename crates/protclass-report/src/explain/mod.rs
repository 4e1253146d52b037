//! The account of one call.

mod explanation;
mod opinions;
mod pulls;
mod text;

use protclass_model::{Context, Model, Prediction, Record};
use protclass_profile::ProfileSource;
use protclass_search::Hit;
use protclass_seq::{Profile, Protein};
use rayon::prelude::*;

use crate::{ReportError, error::Result};
pub use explanation::{AlignedRows, Cited, CitedSet, Explanation, Homologue, Neighbour, Opinion};
pub use pulls::Pull;
use pulls::Pulls;

/// Proteins whose profiles are held at a time.
const BATCH: usize = 10_000;

/// Explains a model's predictions.
///
/// ```
/// let set = protclass_model::example::training_set();
/// let model = protclass_model::ModelParams::default().fit(&set)?;
/// let predictions = model.predict(set.proteins())?;
/// let explainer = protclass_report::Explainer::new(&model);
/// let first = explainer.explain(set.proteins(), &predictions)?.remove(0);
/// assert_eq!(first.record.label, Some("acidic"));
/// assert!(!first.is_disputed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Explainer<'a> {
    model: &'a Model,
    pulls: Option<Pulls<'a>>,
}

impl<'a> Explainer<'a> {
    /// An explainer for the predictions of `model`.
    pub fn new(model: &'a Model) -> Self {
        Self { model, pulls: Pulls::new(model) }
    }

    /// An explanation for each protein, from a model without profiles.
    pub fn explain<'b>(
        &self,
        proteins: &'b [Protein],
        predictions: &'b [Prediction],
    ) -> Result<Vec<Explanation<'b>>>
    where
        'a: 'b,
    {
        self.explain_with(proteins, predictions, &Context::default())
    }

    /// An explanation for each protein, given the context that made the predictions. Profiles are
    /// asked for again, so a profiler that searches should have a cache.
    pub fn explain_with<'b>(
        &self,
        proteins: &'b [Protein],
        predictions: &'b [Prediction],
        context: &Context,
    ) -> Result<Vec<Explanation<'b>>>
    where
        'a: 'b,
    {
        check_predictions(self.model, proteins, predictions)?;
        let mut explanations = Vec::with_capacity(proteins.len());
        for (proteins, predictions) in proteins.chunks(BATCH).zip(predictions.chunks(BATCH)) {
            let profiles = self.profiles(proteins, predictions, context)?;
            let all = proteins.par_iter().zip(predictions).zip(&profiles);
            explanations.par_extend(all.map(|((protein, prediction), profile)| {
                self.account(protein, prediction, profile.as_ref())
            }));
        }
        Ok(explanations)
    }

    /// The profiles that the calls were made from, where they are needed to find terms.
    fn profiles(
        &self,
        proteins: &[Protein],
        predictions: &[Prediction],
        context: &Context,
    ) -> Result<Vec<Option<Profile>>> {
        let mut profiles = vec![None; proteins.len()];
        let source = self.model.profile_source();
        if self.pulls.is_some() && *source != ProfileSource::None {
            source.check(&context.profiler().source()?)?;
            let had_one =
                |&row: &usize| predictions[row].class.is_some() && !predictions[row].lacks_profile;
            let rows: Vec<usize> = (0..proteins.len()).filter(had_one).collect();
            let wanted: Vec<Protein> = rows.iter().map(|&row| proteins[row].clone()).collect();
            let progress = context.stage("reading profiles", wanted.len());
            for (row, found) in
                rows.into_iter().zip(context.profiler().profiles(&wanted, &progress)?)
            {
                profiles[row] = found;
            }
        }
        Ok(profiles)
    }

    fn account<'b>(
        &self,
        protein: &'b Protein,
        prediction: &'b Prediction,
        profile: Option<&Profile>,
    ) -> Explanation<'b>
    where
        'a: 'b,
    {
        let (model, findings) = (self.model, &prediction.findings);
        let cite = |index: usize| Cited::new(model, index, prediction.class);
        let homologue = |hit: &Hit| Homologue {
            reference: cite(hit.target),
            identity: hit.identity,
            coverage: hit.query_coverage,
            bit_score: hit.bit_score,
            evalue: hit.evalue,
        };
        let aligned = |hit: &Hit| AlignedRows {
            reference: cite(hit.target),
            starts: [hit.alignment.query_range.start + 1, hit.alignment.target_range.start + 1],
            rows: hit.alignment.rows(&protein.sequence),
        };
        let opinions = opinions::of(model, prediction);
        let pulls = self.pulls.as_ref().zip(prediction.class);
        Explanation {
            record: Record::new(model, protein, prediction),
            description: &protein.description,
            length: protein.sequence.len(),
            is_labelled: prediction.label.is_some(),
            best_class: prediction.class.map(|class| model.classes()[class].as_str()),
            summary: opinions::summary(model, prediction, &opinions),
            opinions,
            homologues: findings.homologues.iter().map(homologue).collect(),
            alignment: prediction.homologue().or(findings.homologues.first()).map(aligned),
            neighbours: (findings.neighbours.iter())
                .map(|near| Neighbour { reference: cite(near.index), distance: near.distance })
                .collect(),
            compact_set: findings.compact_set.as_ref().map(|set| CitedSet {
                members: set.members.iter().map(|&member| cite(member)).collect(),
                diameter: set.diameter,
                separation: set.separation,
            }),
            pulls: pulls.map_or(Vec::new(), |(pulls, class)| {
                pulls.strongest(&protein.sequence, profile, class)
            }),
            coordinates: &findings.coordinates,
        }
    }
}

/// Fails unless every index in the predictions is one of the model's.
pub(crate) fn check_predictions(
    model: &Model,
    proteins: &[Protein],
    predictions: &[Prediction],
) -> Result<()> {
    if proteins.len() != predictions.len() {
        let (proteins, predictions) = (proteins.len(), predictions.len());
        return Err(ReportError::PredictionCount { proteins, predictions });
    }
    let (classes, axes) = (model.classes().len(), model.map().map_or(0, |map| map.ca().axes()));
    for (protein, Prediction { class, findings, .. }) in proteins.iter().zip(predictions) {
        let set = findings.compact_set.as_ref();
        let mut references = (findings.homologues.iter().map(|hit| hit.target))
            .chain(findings.neighbours.iter().map(|near| near.index))
            .chain(set.iter().flat_map(|set| set.members.iter().copied()));
        let fits = references.all(|index| index < model.references().len())
            && class.iter().chain(set.map(|set| &set.class)).all(|&class| class < classes)
            && [0, classes].contains(&findings.margins.len())
            && [0, axes].contains(&findings.coordinates.len());
        if !fits {
            return Err(ReportError::OtherModel(protein.id.clone()));
        }
    }
    Ok(())
}
