//! Evidence on training proteins as if they were queries.
//!
//! Folds are made twice: at random, which leaves most proteins a homologue, and by family, which
//! leaves them no close one. Without the second kind, confidence on new families would be too high.

use protclass_eval::{Folds, Split};

use super::{HITS, links, weighing::Clues};
use crate::{
    ModelParams, Vote,
    corpus::Training,
    error::Result,
    methods::{Known, Space},
    training_set::first_labels,
};

const FOLDS: usize = 3;
/// More references than this add nothing to the few weights that are fitted, so a sample is taken.
const MOST_REFERENCES: u64 = 16_000;
/// The sample that is taken however small the memory budget.
const FEWEST_REFERENCES: u64 = 2000;

/// Some references held out from the others.
pub(super) struct Round {
    pub(super) train: Vec<usize>,
    pub(super) test: Vec<usize>,
    /// What each of `test` finds among `train`.
    pub(super) clues: Vec<Clues>,
}

/// No rounds if the references are too few to split.
pub(super) fn rounds(
    training: &Training,
    space: &Space,
    known: Known,
    params: &ModelParams,
) -> Result<Vec<Round>> {
    let sample = sample(training, params)?;
    let links = links::among(training, &sample)?;
    let classes: Vec<usize> =
        sample.iter().map(|&reference| known.classes_of(reference)[0]).collect();
    let both = [
        Folds::stratified(&classes, FOLDS, params.seed),
        Folds::grouped(&classes, &links::families(&links), FOLDS, !params.seed),
    ];
    let references =
        |places: &[usize]| places.iter().map(|&place| sample[place]).collect::<Vec<_>>();
    let round = |mut split: Split| {
        let train = references(&split.train);
        // Where a class is one family, holding it out leaves no right answer. Such cases would teach
        // that the least likely class wins.
        let mut present = vec![false; known.classes];
        train
            .iter()
            .flat_map(|&reference| known.classes_of(reference))
            .for_each(|&class| present[class] = true);
        split
            .test
            .retain(|&place| known.classes_of(sample[place]).iter().any(|&class| present[class]));
        let test = references(&split.test);
        if test.is_empty() {
            return Ok(None);
        }
        let findings = space.survey_among(&train, &test, Vote::Unanimous, known)?;
        let clues = split.test.iter().zip(&findings).map(|(&place, findings)| {
            let allowed =
                links[place].iter().filter(|link| split.train.binary_search(&link.target).is_ok());
            Clues::new(findings)
                .with_links(allowed.take(HITS).map(|link| link.to(sample[link.target])).collect())
        });
        Ok(Some(Round { clues: clues.collect(), train, test }))
    };
    both.iter().flatten().flat_map(Folds::splits).map(round).filter_map(Result::transpose).collect()
}

/// All references, or as many as their kernel matrix may have, in ascending order.
fn sample(training: &Training, params: &ModelParams) -> Result<Vec<usize>> {
    let affordable = (params.memory_budget / 2).isqrt().clamp(FEWEST_REFERENCES, MOST_REFERENCES);
    Ok(match training.len().div_ceil(affordable as usize) {
        1 => (0..training.len()).collect(),
        parts => {
            let folds = Folds::stratified(&first_labels(&training.labels), parts, params.seed)?;
            folds.splits().next().map(|split| split.test).unwrap_or_default()
        }
    })
}
