//! Another tool's program, which knows protclass only as a dependency.

use protclass::{Method, ModelParams, Protein, TrainingSet};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let protein =
        |id: &str, residues: &str| residues.parse().map(|sequence| Protein::new(id, sequence));
    let proteins =
        vec![protein("a", "MDEEDLDEAEDEGSDDEEDE")?, protein("b", "MLIVFALLVAGFLIVAMLAF")?];
    let set = TrainingSet::new(proteins, [["acidic"], ["greasy"]])?;
    let model = ModelParams::new(Method::Cs1nn).fit(&set)?;
    let prediction = model.predict(&[protein("query", "MLLVIFAVLIGAFLLV")?])?.remove(0);
    assert_eq!(prediction.label.as_deref(), Some("greasy"));
    Ok(())
}
