//! Model files of every released format must open, and predict as they did. Never write these
//! fixtures again: a change that fails here needs a new format and a migration.

use std::{fs, path::Path};

use protclass::Method;

use crate::{Desk, FIXTURES, column, fixture};

fn predicts_as_it_did(desk: &Desk, name: &str, options: &str) {
    fs::copy(Path::new(FIXTURES).join(format!("format-1/{name}.model")), desk.path("old.model"))
        .unwrap();
    let found = desk.run(&format!("predict proteins.fasta -m old.model{options}"));
    let expected = fixture(&format!("format-1/{name}.tsv"));
    for name in ["id", "label", "evidence", "reference"] {
        assert_eq!(column(&found, name), column(&expected, name));
    }
    for (found, expected) in
        column(&found, "confidence").iter().zip(column(&expected, "confidence"))
    {
        let [found, expected] = [found, expected].map(|cell| cell.parse::<f64>().unwrap_or(-1.0));
        assert!((found - expected).abs() < 2e-3, "{name}: {found} {expected}");
    }
}

#[test]
fn format_1_of_every_method() {
    let desk = Desk::new();
    Method::ALL.iter().for_each(|method| predicts_as_it_did(&desk, method.name(), ""));
}

#[test]
fn format_1_with_profiles() {
    let desk = Desk::new();
    desk.write("db.fasta", fixture("locations.fasta"));
    predicts_as_it_did(&desk, "profiles", " --db db.fasta");
}

#[cfg(feature = "embed")]
#[test]
fn format_1_with_embeddings() {
    let desk = Desk::new();
    fs::create_dir(desk.path("weights")).unwrap();
    protclass::embed::write_toy_model(desk.path("weights"), 0).unwrap();
    predicts_as_it_did(&desk, "embeddings", " --embeddings weights");
}
