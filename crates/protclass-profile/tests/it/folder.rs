use std::fs::File;
use std::path::Path;

use protclass_io::{file_stem, pssm};
use protclass_profile::{FileFormats, ProfileParams, ProfileSource, Profiler};
use protclass_seq::{Profile, Protein};

use crate::assert_refused;
use crate::families::{profiles, write};

fn protein(id: &str, residues: &str) -> Protein {
    Protein::new(id, residues.parse().unwrap())
}

fn write_pssm(folder: &Path, stem: &str) {
    let mut file = File::create(folder.join(format!("{stem}.pssm"))).unwrap();
    let profile = ProfileParams::default().build(&"MKVL".parse().unwrap(), [[0; 4]]).unwrap();
    pssm::write(&mut file, &profile.unwrap()).unwrap();
}

#[test]
fn files_are_found_by_id_and_never_outside_the_folder() {
    let parent = tempfile::tempdir().unwrap();
    let folder = tempfile::tempdir_in(&parent).unwrap();
    write_pssm(parent.path(), "outside");
    for stem in ["plain", &file_stem("../a/b"), "P1", "sp_P2_B"] {
        write_pssm(folder.path(), stem);
    }
    write(folder.path(), "aligned.A3M", ">q\nMKVLX\n>hit\nMRI-A\n\0");
    write(folder.path(), "alone.a3m", ">q\nMKVL\n");
    let mut bare = File::create(folder.path().join("bare.pssm")).unwrap();
    pssm::write(&mut bare, &Profile::from_sequence(&"MKVL".parse().unwrap())).unwrap();
    let ids = "plain ../a/b sp|P1|A sp|P2|B aligned alone bare ../outside PLAIN".split(' ');
    let proteins: Vec<_> = ids.map(|id| protein(id, "MKVL")).collect();
    let profiler = Profiler::folder(folder.path(), Default::default());
    profiler.check(&proteins).unwrap();
    let lengths = profiles(&profiler, &proteins).into_iter().map(|p| p.map_or(0, |p| p.len()));
    assert_eq!(lengths.collect::<Vec<_>>(), [4, 4, 4, 4, 4, 0, 0, 0, 0]);
}

#[test]
fn the_wrong_folder_or_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let profiler = Profiler::folder(folder.path(), Default::default());
    assert_refused(profiler.source(), "no files named");
    write_pssm(folder.path(), "a");
    write(folder.path(), "b.a3m", ">q\nMKVL\n>cut\nMR");
    let check =
        |ids: &[&str]| profiler.check(&Vec::from_iter(ids.iter().map(|id| protein(id, "MKVL"))));
    check(&["a", "x"]).unwrap();
    assert_refused(check(&["a", "x", "y"]), "2 of 3 proteins have no file");
    assert_refused(check(&["a", "a"]), "the id 'a'");
    let run = |id, residues| profiler.profiles(&[protein(id, residues)], &|_| {});
    assert_refused(run("a", "MKIL"), "a.pssm, line 6");
    assert_refused(run("b", "MKIL"), "b.a3m is not that of b");
    assert_refused(run("b", "MKVL"), "b.a3m, line 3");
}

#[test]
fn pssms_and_alignments_are_not_interchangeable() {
    let source =
        |formats, depth| ProfileSource::Files(formats, ProfileParams::default().with_depth(depth));
    assert_refused(source(FileFormats::Pssm, 5).check(&source(FileFormats::A3m, 5)), "A3M files");
    assert_refused(source(FileFormats::Both, 5).check(&source(FileFormats::A3m, 6)), "settings");
    source(FileFormats::Both, 5).check(&source(FileFormats::Pssm, 6)).unwrap();
}
