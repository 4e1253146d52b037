use std::fs;

use protclass_profile::{Cache, ProfileParams, ProfileSource, Profiler};

use crate::assert_refused;
use crate::families::{assert_finds_relatives, database, founder, profiles, write};

#[test]
fn profiles_are_the_same_alone_together_and_from_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let path = database(folder.path().join("db.fa"), &[1, 2]);
    let plain = Profiler::search(&path, ProfileParams::default());
    let cached = plain.clone().with_cache(Cache::new(folder.path().join("cache")));
    let expected = assert_finds_relatives(&plain);
    assert_eq!(profiles(&cached, &[founder(1)]), [Some(expected.clone())]);
    assert_eq!(assert_finds_relatives(&cached), expected);

    // Now only the cache can answer.
    write(folder.path(), "db.fa", ">other\nMKV\n");
    assert_eq!(assert_finds_relatives(&cached), expected);
    assert_refused(plain.profiles(&[founder(1)], &|_| {}), "changed while it was in use");
}

#[test]
fn the_cache_tells_databases_and_settings_apart() {
    let folder = tempfile::tempdir().unwrap();
    let run = |families, depth| {
        let path = database(folder.path().join("db.fa"), families);
        let profiler = Profiler::search(path, ProfileParams::default().with_depth(depth));
        profiles(&profiler.with_cache(Cache::new(folder.path().join("cache"))), &[founder(1)])
    };
    assert_ne!(run(&[1], 8), run(&[1], 1));
    assert_eq!(run(&[2], 8), [None]);
}

#[test]
fn a_stored_source_accepts_only_the_same_sequences() {
    let folder = tempfile::tempdir().unwrap();
    let path = database(folder.path().join("db.fa"), &[1, 2]);
    let trained = Profiler::search(&path, ProfileParams::default().with_depth(3));
    let config = bincode::config::standard();
    let stored = bincode::serde::encode_to_vec(trained.source().unwrap(), config).unwrap();
    let source: ProfileSource = bincode::serde::decode_from_slice(&stored, config).unwrap().0;
    let rebuild = |path| Profiler::from_source(&source, path, Cache::default());

    let retyped = fs::read_to_string(&path).unwrap().to_lowercase().replace('\n', "\r\n");
    let moved = write(folder.path(), "moved.faa", &retyped.replace('>', ">new_"));
    let proteins = [founder(1)];
    assert_eq!(profiles(&rebuild(Some(&moved)).unwrap(), &proteins), profiles(&trained, &proteins));

    let other = database(folder.path().join("other.fa"), &[1, 3]);
    assert_refused(rebuild(Some(&other)), "is not the model's");
    assert_refused(rebuild(None), "database is needed");
    assert_refused(rebuild(Some(folder.path())), "database is needed");
    let deeper = Profiler::search(&path, ProfileParams::default()).source().unwrap();
    assert_refused(source.check(&deeper), "the settings differ");
    assert_refused(source.check(&ProfileSource::None), "this run has no profiles");
    assert_refused(
        Profiler::from_source(&ProfileSource::None, Some(&path), Cache::default()),
        "no profiles",
    );
}

#[test]
fn a_database_without_proteins_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for (text, words) in [
        ("", "no FASTA records"),
        (">a\n>b\n", "no protein sequences"),
        (">gene\nATGGCGTTAGCCATGGCATTAA\n", "DNA"),
    ] {
        let profiler = Profiler::search(write(folder.path(), "db.fa", text), Default::default());
        assert_refused(profiler.profiles(&[founder(1)], &|_| {}), words);
    }
    assert_refused(Profiler::search(folder.path(), Default::default()).source(), "not a folder");
}
