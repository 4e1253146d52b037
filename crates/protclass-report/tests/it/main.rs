//! Tests of the public API.

mod explanations;
mod pictures;
mod signatures;

use protclass_model::{Method, Model, ModelParams, TrainingSet, example};
use protclass_seq::Protein;

const HOSTILE: [&str; 3] = ["<script>alert(1)</script>", "a&b\"c'$x^2$\\$", "</svg>\u{1b}[2J"];

fn model(method: Method) -> Model {
    ModelParams::new(method).fit(&example::training_set()).unwrap()
}

/// The example's proteins, with markup for ids, descriptions and labels.
fn hostile_set() -> TrainingSet {
    let set = example::training_set();
    let labels: Vec<_> = set.labels().iter().map(|labels| [HOSTILE[labels[0]]]).collect();
    let rename = |(protein, [label]): (&Protein, &[&str; 1])| {
        Protein::new(*label, protein.sequence.clone()).with_description(*label)
    };
    TrainingSet::new(set.proteins().iter().zip(&labels).map(rename).collect(), labels).unwrap()
}
