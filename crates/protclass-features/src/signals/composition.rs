//! Residue frequencies of whole chains and of their parts.
//!
//! Values are square roots of frequencies, whose sampling noise is the same for rare and common
//! residues, so that Euclidean distances treat them alike.

use protclass_seq::{RESIDUE_COUNT, RESIDUES, UNKNOWN};

use super::scales::{part, tail};

fn to_root_frequencies(counts: &mut [f32], weight: f32) {
    let share = 1.0 / counts.iter().sum::<f32>().max(1.0);
    counts.iter_mut().for_each(|count| *count = weight * (*count * share).sqrt());
}

pub(super) fn residue_names() -> impl Iterator<Item = String> + Clone {
    RESIDUES.into_iter().map(|letter| char::from(letter).to_string())
}

pub(super) fn residues(codes: &[u8], weight: f32, out: &mut [f32]) {
    for &code in codes.iter().filter(|&&code| code < UNKNOWN) {
        out[usize::from(code)] += 1.0;
    }
    to_root_frequencies(out, weight);
}

pub(super) fn dipeptides(codes: &[u8], out: &mut [f32]) {
    for pair in codes.windows(2).filter(|pair| pair[0] < UNKNOWN && pair[1] < UNKNOWN) {
        out[usize::from(pair[0]) * RESIDUE_COUNT + usize::from(pair[1])] += 1.0;
    }
    to_root_frequencies(out, 1.0);
}

pub(super) const REGIONS: [&str; 4] = ["first_20", "next_40", "last_30", "after_30"];

pub(super) fn regions(codes: &[u8], out: &mut [f32]) {
    // The long region varies least, and would count for too little without its weight.
    let regions = [
        (part(codes, 0..20), 1.0),
        (part(codes, 20..60), 1.0),
        (tail(codes, 30), 1.0),
        (part(codes, 30..codes.len()), 2.0),
    ];
    for ((codes, weight), out) in regions.into_iter().zip(out.chunks_exact_mut(RESIDUE_COUNT)) {
        residues(codes, weight, out);
    }
}
