use std::fs;
use std::path::Path;
use std::process::Command;

use protclass_io::{fasta, pssm};
use protclass_profile::{Cache, Profiler, PsiBlastPreset};

use crate::assert_refused;
use crate::families::{assert_finds_relatives, database, founder, profiles, write};

fn run(folder: &Path, program: &str, arguments: &str) {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).env("BLAST_USAGE_REPORT", "false").current_dir(folder);
    assert!(command.output().unwrap().status.success());
}

fn folder_with_space() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("my data").tempdir().unwrap()
}

#[test]
#[ignore = "needs BLAST+"]
fn presets_give_the_pssms_of_the_published_commands() {
    let folder = folder_with_space();
    database(folder.path().join("db.fa"), &[1, 2]);
    run(folder.path(), "makeblastdb", "-in db.fa -dbtype prot -out db");
    fasta::write(&mut fs::File::create(folder.path().join("q.fa")).unwrap(), &founder(1)).unwrap();
    let fast = "-matrix BLOSUM80 -evalue 1e-5 -gapopen 9 -gapextend 2 -threshold 999 -seg yes -soft_masking true";
    for (preset, settings) in
        [(PsiBlastPreset::Fast, fast), (PsiBlastPreset::Normal, "-evalue 1e-3")]
    {
        let arguments =
            format!("-query q.fa -db db -num_iterations 2 -out_ascii_pssm q.pssm {settings}");
        run(folder.path(), "psiblast", &arguments);
        let profile = assert_finds_relatives(&Profiler::psiblast(folder.path().join("db"), preset));
        assert_eq!(profile, pssm::read(folder.path().join("q.pssm")).unwrap());
    }
}

#[test]
#[ignore = "needs BLAST+"]
fn a_fasta_file_is_the_same_database_as_its_formatted_copy() {
    let folder = folder_with_space();
    let path = database(folder.path().join("db.fa"), &[1, 2]);
    run(folder.path(), "makeblastdb", "-in db.fa -dbtype prot -out db");
    let formatted = Profiler::psiblast(folder.path().join("db"), PsiBlastPreset::Fast);
    let (source, expected) = (formatted.source().unwrap(), profiles(&formatted, &[founder(1)]));
    let cache = folder.path().join("cache");
    for cache in [Cache::default(), Cache::new(&path), Cache::new(&cache)] {
        let profiler = Profiler::from_source(&source, Some(&path), cache).unwrap();
        assert_eq!(profiles(&profiler, &[founder(1)]), expected);
    }
    assert_eq!(fs::read_dir(cache.join("blast")).unwrap().count(), 1);
    let again = Profiler::from_source(&source, Some(&path), Cache::new(cache)).unwrap();
    fs::remove_file(&path).unwrap();
    assert!(profiles(&again, &[founder(2)])[0].is_some());
}

#[test]
#[ignore = "needs BLAST+"]
fn unusable_databases_are_refused() {
    let folder = folder_with_space();
    write(folder.path(), "genes.fa", ">gene\nATGGCGTTAGCCATGGCATTAA\n");
    write(folder.path(), "damaged.pin", "not an index");
    run(folder.path(), "makeblastdb", "-in genes.fa -dbtype nucl -out genes");
    for (name, words) in [
        ("genes", "nucleotides"),
        ("genes.fa", "DNA"),
        ("damaged", "blastdbcmd failed"),
        ("absent", "absent: "),
    ] {
        assert_refused(
            Profiler::psiblast(folder.path().join(name), Default::default()).source(),
            words,
        );
    }
}
