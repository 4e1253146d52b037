//! The reference proteins. A header has a field for each model that uses the protein, with its
//! locations there.

use protclass_io::{IoError, fasta::Reader};
use protclass_model::{ModelError, TrainingSet};
use protclass_seq::Protein;

pub(crate) static FASTA: &[u8] = include_bytes!("../data/references.fasta.xz");

pub(crate) fn all() -> Result<Vec<Protein>, IoError> {
    Reader::new(FASTA, "the built-in references")?.collect()
}

pub(crate) fn training_set(model: &str) -> Result<TrainingSet, ModelError> {
    let labelled = |protein: Protein| {
        let (fields, description) = protein.description.split_once(" |")?;
        let field =
            fields.split(' ').find_map(|field| field.strip_prefix(model)?.strip_prefix('='))?;
        let locations: Vec<String> =
            field.trim_end_matches(';').split(',').map(String::from).collect();
        let description = description.trim().to_string();
        Some((protein.with_description(description), locations))
    };
    let (proteins, labels): (_, Vec<_>) = all()?.into_iter().filter_map(labelled).unzip();
    TrainingSet::new(proteins, labels)
}
