use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use protclass_io::fasta;
use protclass_profile::Profiler;
use protclass_seq::{Profile, Protein, Sequence, code_of};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Where every relative has a tryptophan, and the founder a phenylalanine.
pub(crate) const MARKED: usize = 60;

fn protein(id: String, codes: Vec<u8>) -> Protein {
    Protein::new(id, Sequence::from_codes(codes).unwrap())
}

pub(crate) fn founder(family: u64) -> Protein {
    let mut rng = ChaCha8Rng::seed_from_u64(family);
    let mut codes: Vec<u8> = (0..120).map(|_| rng.random_range(0..20)).collect();
    codes[MARKED] = code_of(b'F');
    protein(format!("founder{family}"), codes)
}

/// Writes eight relatives of each family's founder, about 80% identical to it.
pub(crate) fn database(path: PathBuf, families: &[u64]) -> PathBuf {
    let mut file = File::create(&path).unwrap();
    for &family in families {
        let mut rng = ChaCha8Rng::seed_from_u64(1000 + family);
        for number in 0..8 {
            let mut codes = founder(family).sequence.codes().to_vec();
            for _ in 0..25 {
                codes[rng.random_range(0..120)] = rng.random_range(0..20);
            }
            codes[MARKED] = code_of(b'W');
            fasta::write(&mut file, &protein(format!("r{family}_{number}"), codes)).unwrap();
        }
    }
    path
}

/// The profiles, after checking that progress adds up.
pub(crate) fn profiles(profiler: &Profiler, proteins: &[Protein]) -> Vec<Option<Profile>> {
    let done = AtomicUsize::new(0);
    let progress = |count| _ = done.fetch_add(count, Ordering::Relaxed);
    let profiles = profiler.profiles(proteins, &progress).unwrap();
    assert_eq!(done.into_inner(), proteins.len());
    profiles
}

/// Checks a profiler whose database has the families 1 and 2, and returns the first's profile.
pub(crate) fn assert_finds_relatives(profiler: &Profiler) -> Profile {
    let odd = ["", "XXXXXXXXXXXX", "M", &"A".repeat(80)];
    let mut proteins = vec![founder(1), founder(2), founder(3)];
    proteins.extend(odd.map(|residues| Protein::new("odd", residues.parse().unwrap())));
    proteins.iter_mut().for_each(|protein| protein.id = "../same|id".into());
    let mut profiles = profiles(profiler, &proteins);
    for (profile, protein) in profiles.iter().zip(&proteins).take(2) {
        let rows = profile.as_ref().unwrap().rows();
        assert!(rows.iter().map(|row| &row.residue).eq(protein.sequence.codes()));
        assert!(rows[MARKED].scores[usize::from(code_of(b'W'))] > 6);
    }
    assert_eq!(profiles[2..], [None, None, None, None, None]);
    profiles.swap_remove(0).unwrap()
}

pub(crate) fn write(folder: &Path, name: &str, text: &str) -> PathBuf {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name)
}
