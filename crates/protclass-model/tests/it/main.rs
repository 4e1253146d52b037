//! Every method through the one path for training, prediction and storage.

mod embeddings;
mod files;
mod methods;
mod validation;

use protclass_features::gapped::GappedDipeptides;
use protclass_model::{MapParams, Method, ModelParams, TrainingSet};
use protclass_seq::{Protein, Sequence};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Settings that keep a model small and quick.
fn small(method: Method) -> ModelParams {
    let map = MapParams::default().with_terms(GappedDipeptides::default().with_max_gap(1));
    ModelParams::new(method).with_map(map).with_topics(6)
}

fn random_protein(id: impl Into<String>, rng: &mut ChaCha8Rng) -> Protein {
    Protein::new(id, Sequence::from_codes((0..150).map(|_| rng.random_range(0..20))).unwrap())
}

/// Families of random proteins, whose members differ in a fifth of their residues. Only homology
/// tells a family's class, which is `class(family)`.
fn families(count: usize, members: usize, class: impl Fn(usize) -> Vec<String>) -> TrainingSet {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut proteins, mut labels) = (Vec::new(), Vec::new());
    for family in 0..count {
        let ancestor = random_protein("", &mut rng).sequence;
        for member in 0..members {
            let codes = ancestor
                .codes()
                .iter()
                .map(|&code| if rng.random_bool(0.1) { rng.random_range(0..20) } else { code });
            proteins.push(Protein::new(
                format!("{family}.{member}"),
                Sequence::from_codes(codes).unwrap(),
            ));
            labels.push(class(family));
        }
    }
    TrainingSet::new(proteins, labels).unwrap()
}

fn three_classes(family: usize) -> Vec<String> {
    vec![format!("class {}", family % 3)]
}
