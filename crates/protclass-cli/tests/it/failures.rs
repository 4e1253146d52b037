use std::{io::Write, process::Stdio};

use crate::Desk;

#[test]
fn bad_input_is_named_and_leaves_no_output() {
    let desk = Desk::new();
    let train = desk.read("train.fasta");
    desk.write("empty.fasta", "");
    desk.write("dna.fasta", format!(">gene\n{}\n", "ATGGCGTTACCGGAT".repeat(20)));
    desk.write("unlabelled.fasta", format!("{train}>stray\nMKKIACLSALAAVLAFTAG\n"));
    desk.write(
        "single.fasta",
        ">a class=x;\nMKKIACLSALAAVLAFTAG\n>b class=x;\nMIREERLLKVLRAPHVSEK\n",
    );
    desk.write("cased.fasta", train.replacen("class=Periplasmic", "class=periplasmic", 1));
    desk.write("late.fasta", format!("{train}>bad\nMKK#IAC\n"));
    desk.write("huge.fasta", format!(">huge\n{}", "MKKIACLSAL\n".repeat(20_001)));
    desk.write("cut.model", &std::fs::read(desk.path("my.model")).unwrap()[..5000]);
    for (words, parts) in [
        ("predict empty.fasta -m my.model", &["empty.fasta"][..]),
        ("predict absent.fasta -m my.model", &["absent.fasta"]),
        ("predict dna.fasta -m my.model", &["dna.fasta", "DNA"]),
        ("predict late.fasta -m my.model", &["late.fasta", "line"]),
        ("predict huge.fasta -m my.model", &["huge.fasta", "200000"]),
        ("predict proteins.fasta -m cut.model", &["cut.model", "damaged"]),
        ("predict proteins.fasta -m train.fasta", &["train.fasta", "not a protclass model"]),
        ("train unlabelled.fasta", &["unlabelled.fasta", "stray"]),
        ("train single.fasta", &["single.fasta", "two classes"]),
        ("train cased.fasta", &["periplasmic", "Periplasmic"]),
        ("train train.fasta --cost 0", &["cost"]),
        ("cv train.fasta --fold-key fold", &["fold="]),
        ("cv train.fasta --folds 51", &["51 folds"]),
    ] {
        desk.refuses(&format!("{words} -o out"), parts);
    }
    desk.command("train train.fasta --alphabet ACD,DEF -o out").assert().code(2);
}

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new();
    let before = desk.read("train.fasta");
    desk.refuses("train train.fasta -o ./train.fasta", &["input"]);
    desk.refuses("predict train.fasta -m my.model -o my.model", &["input"]);
    desk.refuses("predict -m my.model -o train.fasta proteins.fasta", &["holds sequences"]);
    assert_eq!(desk.read("train.fasta"), before);
}

#[test]
fn a_kill_leaves_the_old_output_whole() {
    let desk = Desk::new();
    desk.write("out.tsv", "old");
    let mut run =
        desk.process("predict - -m my.model -o out.tsv").stdin(Stdio::piped()).spawn().unwrap();
    // More than a batch and a pipe hold, so rows have been written by the time this returns.
    let records = format!(">a {}\nM\n", "x".repeat(100)).repeat(20_000);
    run.stdin.as_mut().unwrap().write_all(records.as_bytes()).unwrap();
    run.kill().unwrap();
    assert!(!run.wait().unwrap().success());
    assert_eq!(desk.read("out.tsv"), "old");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    for words in [
        "predict proteins.fasta -m my.model -f jsonl",
        "features proteins.fasta",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.process(words).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure() {
    Desk::new().refuses("predict proteins.fasta -m my.model -o /dev/full", &["/dev/full", "space"]);
}
