use serde_json::Value;

use crate::{Desk, column, stdout};

#[test]
fn the_formats_hold_the_same_calls() {
    let desk = Desk::new();
    let predict = |format: &str| {
        desk.run(&format!("predict proteins.fasta -m my.model --min-confidence 0.6 -f {format}"))
    };
    let (table, terse, long) = (predict("tsv"), predict("psortb"), predict("psortb-long"));
    assert!(table.starts_with("id\tlabel\tconfidence\tevidence\treference\t"));
    let labels = column(&table, "label");
    assert!(labels.contains(&"Unknown") && labels.contains(&"CytoplasmicMembrane"), "{table}");
    for ((line, label), confidence) in
        predict("jsonl").lines().zip(&labels).zip(column(&table, "confidence"))
    {
        let row: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (&row["label"], row["confidence"].as_f64()),
            (&Value::from(*label), confidence.parse().ok())
        );
        assert_eq!(*label == "Unknown", row["confidence"].as_f64() < Some(0.6));
    }
    assert!(terse.starts_with("SeqID\tLocalization\tScore\nP00282 Azurin\t"));
    assert_eq!(
        (column(&terse, "Localization"), column(&long, "Final_Localization")),
        (labels.clone(), labels)
    );
    assert_eq!(column(&terse, "Score"), column(&long, "Final_Score"));
    let widths: Vec<usize> = long.lines().take(2).map(|line| line.split('\t').count()).collect();
    assert_eq!(widths, [35, 36]);
}

#[test]
fn several_files_and_standard_input_give_the_rows_of_each() {
    let desk = Desk::new();
    let alone = desk.run("predict proteins.fasta -m my.model");
    let both = stdout(
        desk.command("predict proteins.fasta - -m my.model -j 1")
            .write_stdin(desk.read("proteins.fasta")),
    );
    assert_eq!(column(&both, "confidence"), column(&alone, "confidence").repeat(2));
    assert_eq!(column(&both, "file"), [["proteins.fasta"; 12], ["-"; 12]].concat());
}

#[test]
fn the_portable_instructions_give_the_same_labels() {
    let desk = Desk::new();
    for method in ["ensemble", "cs-1nn", "spectrum-1"] {
        let labels = |level: &str| {
            let run = |words: &str| stdout(desk.command(words).env("PROTCLASS_SIMD", level));
            run(&format!("train train.fasta --method {method} -o new.model"));
            column(&run("predict proteins.fasta -m new.model"), "label").join(" ")
        };
        assert_eq!(labels("portable"), labels("best"), "{method}");
    }
}

#[test]
fn cv_reports_one_method_or_compares_several() {
    let desk = Desk::new();
    let report: Value =
        serde_json::from_str(&desk.run("cv train.fasta --method cs --folds 3 --json")).unwrap();
    assert!(
        report["accuracy"].as_f64() <= report["coverage"].as_f64() && report["macro_f1"].is_f64()
    );
    assert_eq!(report["per_class"].as_array().unwrap().len(), 5);
    let table = desk.run("cv train.fasta --method cs,knn --folds 3 -k 1,3 --max-gap 1");
    let rows: Vec<Vec<&str>> =
        table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), rows[1][0], rows[2][0]), (3, "cs", "knn"));
}

#[test]
fn labels_from_a_table_train_the_same_model() {
    let desk = Desk::new();
    let fasta = desk.read("train.fasta");
    let rows = fasta.lines().filter_map(|line| {
        Some(line.strip_prefix('>')?.replace(" class=", ",").replace(';', "\r\n"))
    });
    desk.write("labels.csv", format!("\u{feff}ID,Class\r\n{}", rows.collect::<String>()));
    desk.run("train train.fasta --method knn -o a.model");
    desk.run("train train.fasta --method knn --labels labels.csv -o b.model");
    assert_eq!(
        desk.run("predict proteins.fasta -m a.model"),
        desk.run("predict proteins.fasta -m b.model")
    );
    assert!(desk.run("info b.model").contains("class Periplasmic\t10\n"));
}

#[test]
fn features_are_named_columns() {
    let desk = Desk::new();
    desk.write("short.fasta", ">a\nACAAC\n");
    let counts = desk.run("features short.fasta --weighting counts --max-gap 2");
    assert_eq!(
        ["A0C", "A2A", "W0W"].map(|term| column(&counts, term)[0].parse::<f32>().unwrap()),
        [2.0, 1.0, 0.0]
    );
    assert!(
        desk.run("features proteins.fasta --coordinates --max-axes 2")
            .starts_with("id\taxis_1\taxis_2\nP00282\t")
    );
}

#[test]
fn cluster_finds_the_sets_of_a_matrix_and_of_proteins() {
    let desk = Desk::new();
    desk.write("matrix.csv", ",a,b,c d\na,0,1,4\nb,1,0,5\nc d,4,5,0\n");
    assert_eq!(column(&desk.run("cluster --distances matrix.csv"), "members"), ["a,b"]);
    assert_eq!(
        desk.run("cluster --distances matrix.csv -f newick"),
        "((a:0.5,b:0.5):2,'c d':2.5);\n"
    );
    assert!(!column(&desk.run("cluster train.fasta"), "size").is_empty());
}

#[test]
fn the_parts_of_a_split_hold_the_whole() {
    let desk = Desk::new();
    desk.run("split proteins.fasta --size 5 -o parts");
    let parts =
        ["000000", "000001", "000002"].map(|part| desk.read(&format!("parts/{part}.fasta")));
    assert_eq!(parts.concat(), desk.read("proteins.fasta"));
    desk.refuses("split proteins.fasta -o parts", &["not empty"]);
}

#[test]
fn every_command_has_an_example_a_page_and_completions() {
    let desk = Desk::new();
    let (help, script) = (desk.run("--help"), desk.run("completions bash"));
    desk.run("man -o pages");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 10, "{names:?}");
    for name in names {
        assert!(
            desk.run(&format!("{name} --help")).contains(&format!("\n  protclass {name} ")),
            "{name}"
        );
        assert!(script.contains(name) && desk.path(&format!("pages/protclass-{name}.1")).exists());
    }
}

#[cfg(feature = "embed")]
#[test]
fn a_model_needs_the_weights_that_it_was_trained_with() {
    let desk = Desk::new();
    for (seed, folder) in (0..).zip(["weights", "others"]) {
        std::fs::create_dir(desk.path(folder)).unwrap();
        protclass::embed::write_toy_model(desk.path(folder), seed).unwrap();
    }
    desk.run("train train.fasta --embeddings weights -o new.model");
    let calls = desk.run("predict proteins.fasta -m new.model");
    std::fs::rename(desk.path("weights"), desk.path("moved")).unwrap();
    assert_eq!(desk.run("predict proteins.fasta -m new.model --embeddings moved"), calls);
    desk.refuses("predict proteins.fasta -m new.model", &["--embeddings"]);
    desk.refuses("predict proteins.fasta -m new.model --embeddings others", &["weights"]);
    assert_eq!(
        column(&desk.run("features proteins.fasta --embeddings moved"), "embedding_96").len(),
        12
    );
}
