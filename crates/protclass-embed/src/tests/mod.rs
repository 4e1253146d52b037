mod download;
mod files;
mod naive;
mod published;
mod values;

use protclass_seq::Sequence;
use tempfile::TempDir;

use crate::toy;

fn toy_folder(width: usize, heads: usize) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    toy::write(folder.path(), &toy::config(width, heads), 7).unwrap();
    folder
}

/// Random residues, unknown ones among them.
fn sequence(len: usize) -> Sequence {
    let mut draws = vec![0; len];
    blake3::Hasher::new().update(&len.to_le_bytes()).finalize_xof().fill(&mut draws);
    Sequence::from_codes(draws.into_iter().map(|draw| draw % 21)).unwrap()
}

fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap_or(0.0)
}
