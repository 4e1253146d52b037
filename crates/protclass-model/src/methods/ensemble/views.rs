//! The dense views of a protein that the ensemble's kernel is made of.

use protclass_features::signals::Descriptor;
use protclass_math::Table;
use protclass_seq::Protein;
use protclass_svm::Term;
use serde::{Deserialize, Serialize};

use crate::{
    corpus::Training,
    methods::{Space, machine::Dense},
    scaling::Scaling,
};

/// Each descriptor with its weight and its factor on gamma. The first is standardised.
const DESCRIPTORS: [(Descriptor, f64, f64); 7] = [
    (Descriptor::Sorting, 3.5, 0.5),
    (Descriptor::Composition, 1.5, 3.0),
    (Descriptor::Dipeptides, 1.0, 0.7),
    (Descriptor::Regions, 1.0, 0.7),
    (Descriptor::Correlations, 1.5, 1.0),
    (Descriptor::NTerminus, 0.9, 1.0),
    (Descriptor::CTerminus, 0.5, 1.0),
];
/// The weight of the map's coordinates. They add to the descriptors only when made from profiles.
const MAP_WEIGHT: f64 = 2.5;
/// The weight of all parts of an embedding together: about that of the descriptors.
const EMBEDDING_WEIGHT: f64 = 10.0;
/// Standard scores are cut off here, so that one rare signal can't outweigh the rest.
const MAX_SCORE: f32 = 4.0;

/// The references in one view, with its part in the kernel.
pub(super) type Weighted = (Dense, Term);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Views {
    scaling: Scaling,
    with_map: bool,
}

impl Views {
    pub(super) fn fit(training: &Training, space: &Space) -> (Self, Vec<Weighted>) {
        let batch = &training.corpus.batch;
        let raw =
            describe(&training.rows.iter().map(|&row| batch.proteins[row]).collect::<Vec<_>>());
        let views = Self { scaling: Scaling::fit(&raw[0]), with_map: !batch.profiles.is_empty() };
        let terms = DESCRIPTORS.iter().map(|&(_, weight, factor)| {
            Term::gaussian().with_weight(weight).with_gamma_factor(factor)
        });
        let tables = views.finish(raw, space.map.coordinates().clone());
        (
            views,
            tables
                .into_iter()
                .zip(terms.chain([Term::gaussian().with_weight(MAP_WEIGHT)]))
                .collect(),
        )
    }

    pub(super) fn tables(&self, proteins: &[&Protein], coordinates: Table<f32>) -> Vec<Dense> {
        self.finish(describe(proteins), coordinates)
    }

    fn finish(&self, mut tables: Vec<Table<f32>>, coordinates: Table<f32>) -> Vec<Dense> {
        tables[0] = self.scaling.apply(&tables[0]);
        tables[0]
            .as_mut_slice()
            .iter_mut()
            .for_each(|score| *score = score.clamp(-MAX_SCORE, MAX_SCORE));
        tables.extend(self.with_map.then_some(coordinates));
        tables.into_iter().map(Dense::new).collect()
    }
}

fn describe(proteins: &[&Protein]) -> Vec<Table<f32>> {
    Descriptor::tables(&DESCRIPTORS.map(|(descriptor, ..)| descriptor), proteins)
}

pub(super) fn of_embeddings(parts: Vec<Dense>) -> impl Iterator<Item = Weighted> {
    let term = Term::gaussian().with_weight(EMBEDDING_WEIGHT / parts.len() as f64);
    parts.into_iter().map(move |part| (part, term))
}
