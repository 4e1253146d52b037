//! Trains on 200 labelled proteins, and classifies twelve others.
//!
//! `cargo run --release --example classify`

use protclass::{ModelParams, TrainingSet, io::fasta};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures");

fn main() -> anyhow::Result<()> {
    let model =
        ModelParams::default().fit(&TrainingSet::read(format!("{FIXTURES}/locations.fasta"))?)?;
    let proteins = fasta::read(format!("{FIXTURES}/proteins.fasta"))?;
    for (protein, prediction) in proteins.iter().zip(model.predict(&proteins)?) {
        let confidence = prediction.confidence().unwrap_or(0.0);
        let label = prediction.label.as_deref().unwrap_or("no label");
        println!(
            "{label:20} {confidence:.2} by {:10} {}",
            prediction.evidence, protein.description
        );
    }
    Ok(())
}
