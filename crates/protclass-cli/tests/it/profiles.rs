use std::fs;

use crate::{Desk, column};

/// A database with a changed copy of each training protein, and of no query.
fn desk_with_database() -> Desk {
    let desk = Desk::new();
    let train = desk.read("train.fasta");
    let change = |line: &str| {
        if line.starts_with('>') {
            line.to_string()
        } else {
            line.replace('I', "V").replace('K', "R")
        }
    };
    desk.write("db.fasta", train.lines().map(|line| change(line) + "\n").collect::<String>());
    desk
}

#[test]
fn a_model_follows_its_database_and_refuses_another() {
    let desk = desk_with_database();
    desk.run("train train.fasta --db db.fasta --method cs-1nn -o new.model");
    let calls = desk.run("predict train.fasta -m new.model --db db.fasta");
    assert!(column(&calls, "note").iter().all(|note| note.is_empty()));
    fs::rename(desk.path("db.fasta"), desk.path("moved.fasta")).unwrap();
    fs::remove_dir_all(desk.path("cache")).unwrap();
    assert_eq!(desk.run("predict train.fasta -m new.model --db moved.fasta"), calls);
    assert!(
        desk.run("predict proteins.fasta -m new.model --db moved.fasta").contains("no profile")
    );
    desk.refuses("predict train.fasta -m new.model", &["database"]);
    desk.refuses("predict train.fasta -m new.model --db proteins.fasta", &["database"]);
    desk.refuses("predict train.fasta -m my.model --db moved.fasta", &["profiles"]);
}

#[test]
fn written_profiles_give_the_features_of_the_search() {
    let desk = desk_with_database();
    desk.write(
        "both.fasta",
        desk.read("train.fasta") + &desk.read("proteins.fasta").replace(">P0A910", ">../P0A910"),
    );
    desk.run("profile both.fasta --db db.fasta -o pssms");
    assert_eq!(fs::read_dir(desk.path("pssms")).unwrap().count(), 62);
    let features = |source: &str| desk.run(&format!("features both.fasta --max-gap 0{source}"));
    assert!(features(" --pssm-dir pssms") == features(" --db db.fasta"));
    assert!(features(" --pssm-dir pssms") != features(""));
}

#[test]
fn a_missing_pssm_is_counted_and_a_cut_off_one_refused() {
    let desk = desk_with_database();
    desk.run("profile train.fasta --db db.fasta -o pssms");
    let first = fs::read_dir(desk.path("pssms")).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&first).unwrap();
    fs::write(&first, &whole[..whole.len() / 2]).unwrap();
    desk.refuses(
        "train train.fasta --pssm-dir pssms -o new.model",
        &[first.file_name().unwrap().to_str().unwrap(), "line"],
    );
    fs::remove_file(first).unwrap();
    desk.run("train train.fasta --pssm-dir pssms -o new.model");
    assert!(desk.run("info new.model").contains("references without a profile\t1\n"));
    desk.refuses("predict proteins.fasta -m new.model --pssm-dir pssms", &["pssms"]);
}
