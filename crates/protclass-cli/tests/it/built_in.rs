use crate::{Desk, column, stdout};

#[test]
#[ignore = "trains a built-in model, which takes a minute without optimisation"]
fn the_gram_negative_model_places_well_known_proteins() {
    let desk = Desk::new();
    let mut command = desk.command("predict proteins.fasta --model gram-negative");
    // A folder given from outside keeps the model for later runs.
    let table =
        stdout(command.envs(std::env::vars().filter(|(name, _)| name == "PROTCLASS_CACHE")));
    let calls: Vec<_> = column(&table, "id").into_iter().zip(column(&table, "label")).collect();
    for call in [
        ("P0A910", "OuterMembrane"),
        ("P0AEX9", "Periplasmic"),
        ("P02920", "CytoplasmicMembrane"),
        ("P0A6F5", "Cytoplasmic"),
        ("P04949", "Extracellular"),
    ] {
        assert!(calls.contains(&call), "{table}");
    }
    assert!(!table.contains("Cellwall"));
}

#[test]
fn a_model_file_comes_before_the_built_in_model_of_its_name() {
    let desk = Desk::new();
    std::fs::copy(desk.path("my.model"), desk.path("archaea")).unwrap();
    assert_eq!(desk.run("info archaea"), desk.run("info my.model"));
    desk.refuses("info gramneg", &["gramneg", "gram-negative"]);
}
