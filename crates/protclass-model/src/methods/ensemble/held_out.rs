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
    let (links, classes) = (links::among(training)?, first_labels(&training.labels));
    let families = links::families(&links);
    let affordable = (params.memory_budget / 2).isqrt().clamp(FEWEST_REFERENCES, MOST_REFERENCES);
    let (parts, seed) = (training.len().div_ceil(affordable as usize), params.seed);
    let sampled = match parts {
        1 => vec![0; training.len()],
        _ => Folds::grouped(&classes, &families, parts, seed)
            .or_else(|_| Folds::stratified(&classes, parts, seed))?
            .assignment()
            .to_vec(),
    };
    let both = [
        Folds::stratified(&classes, FOLDS, seed),
        Folds::grouped(&classes, &families, FOLDS, !seed),
    ];
    let round = |Split { mut train, mut test, .. }: Split| {
        train.retain(|&reference| sampled[reference] == 0);
        // Where a class is one family, holding it out leaves no right answer. Such cases would teach
        // that the least likely class wins.
        let mut present = vec![false; known.classes];
        train
            .iter()
            .flat_map(|&reference| known.classes_of(reference))
            .for_each(|&class| present[class] = true);
        let answerable =
            |reference| known.classes_of(reference).iter().any(|&class| present[class]);
        test.retain(|&reference| sampled[reference] == 0 && answerable(reference));
        if test.is_empty() {
            return Ok(None);
        }
        let findings = space.survey_among(&train, &test, Vote::Unanimous, known)?;
        let clues = test.iter().zip(&findings).map(|(&query, findings)| {
            let allowed =
                links[query].iter().filter(|link| train.binary_search(&link.target).is_ok());
            Clues::new(findings).with_links(allowed.take(HITS).copied().collect())
        });
        Ok(Some(Round { clues: clues.collect(), train, test }))
    };
    both.iter().flatten().flat_map(Folds::splits).map(round).filter_map(Result::transpose).collect()
}
