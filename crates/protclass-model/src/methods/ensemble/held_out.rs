//! Evidence on training proteins as if they were queries.
//!
//! Folds are made twice: at random, which leaves most proteins a homologue, and by family, which
//! leaves them no close one. Without the second kind, confidence on new families would be too high.

use protclass_eval::{Folds, Split};

use super::{HITS, links, weighing::Clues};
use crate::{
    Vote,
    corpus::Training,
    error::Result,
    methods::{Known, Space},
    training_set::first_labels,
};

const FOLDS: usize = 3;
/// More references than this add nothing to the few weights that are fitted, so a sample is taken.
const MOST_REFERENCES: usize = 16_000;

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
    seed: u64,
) -> Result<Vec<Round>> {
    let (links, classes) = (links::among(training)?, first_labels(&training.labels));
    let families = links::families(&links);
    let parts = training.len().div_ceil(MOST_REFERENCES);
    let sampled = match parts {
        1 => vec![0; training.len()],
        _ => Folds::grouped(&classes, &families, parts, seed)?.assignment().to_vec(),
    };
    let both = [
        Folds::stratified(&classes, FOLDS, seed),
        Folds::grouped(&classes, &families, FOLDS, !seed),
    ];
    let round = |Split { mut train, mut test, .. }: Split| {
        train.retain(|&reference| sampled[reference] == 0);
        test.retain(|&reference| sampled[reference] == 0);
        if train.is_empty() {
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
