use std::{fs, thread};

use protclass_io::{Cache, CacheKey};

/// Looks up values that equal their keys, and returns those that were computed.
fn run(cache: &Cache, items: &[u8], fail_at: u8) -> Result<Vec<u8>, ()> {
    let keys: Vec<_> = items.iter().map(|&item| CacheKey::new(&[&[item]])).collect();
    let mut computed = Vec::new();
    let values = cache.get_or_compute(&keys, 2, &|_| {}, |missing| {
        computed.extend(missing.iter().map(|&at| items[at]));
        let value = |&at: &usize| if items[at] == fail_at { Err(()) } else { Ok(vec![items[at]]) };
        missing.iter().map(value).collect()
    })?;
    assert_eq!(values.concat(), items);
    Ok(computed)
}

#[test]
fn a_stopped_run_resumes_and_repeats_are_computed_once() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("new"));
    assert_eq!(run(&cache, &[1, 2, 3, 4, 3], 4), Err(()));
    assert_eq!(run(&cache, &[1, 2, 3, 4, 3], 0), Ok(vec![3, 4]));
    assert_eq!(run(&cache, &[4, 1], 0), Ok(vec![]));
}

#[test]
fn a_damaged_entry_is_computed_again() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, name) = (Cache::new(folder.path()), CacheKey::new(&[&[1]]).to_string());
    let path = folder.path().join(&name[..2]).join(&name[2..]);
    run(&cache, &[1], 0).unwrap();
    let whole = fs::read(&path).unwrap();
    for damaged in [&[], &whole[..20], &[&[9], &whole[1..]].concat()[..]] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(run(&cache, &[1], 0), Ok(vec![1]));
    }
}

#[test]
fn without_a_usable_folder_nothing_is_kept() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for cache in [Cache::default(), Cache::new(file.path())] {
        assert_eq!([run(&cache, &[1], 0), run(&cache, &[1], 0)], [Ok(vec![1]), Ok(vec![1])]);
    }
}

#[test]
fn concurrent_runs_share_a_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, items) = (Cache::new(folder.path()), Vec::from_iter(1..60));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| run(&cache, &items, 0).unwrap());
        }
    });
    assert_eq!(run(&cache, &items, 0), Ok(vec![]));
}
