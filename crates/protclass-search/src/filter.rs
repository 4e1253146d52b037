//! A second, finer look around each seed match, without branches.

use fearless_simd::{dispatch, prelude::*, u8x32};
use protclass_math::simd_level;

use crate::{join::SeedMatch, queries::Queries, scoring::BORDER};

/// The filter reads 32 residues, of which this many are before the start of the seed.
const BEFORE: usize = 13;
/// It never reads further than this beyond an end of a sequence.
pub(crate) const REACH: usize = 32 - BEFORE;

/// Of 256 bits. Chance gives about 110, and a distant homologue about 75.
const MAX_DISTANCE: u16 = 86;

/// Eight bits a residue, annealed so that similar residues by BLOSUM62 differ in few of them. The
/// last two codes are those of an unknown residue and a border.
#[rustfmt::skip]
const CODES: [u8; 32] = [
    28, 88, 162, 38, 229, 184, 99, 213, 11, 85, 5, 114, 206, 47, 59, 18, 0, 149, 233, 97,
    0b1010_1111, 0b1010_1111, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
];

/// Drops the matches whose surroundings are unlike. `padded` is scratch space.
pub(crate) fn keep_similar(
    queries: &Queries,
    target: &[u8],
    matches: &mut Vec<SeedMatch>,
    padded: &mut Vec<u8>,
) {
    padded.clear();
    for part in [&[BORDER; REACH], target, &[BORDER; REACH]] {
        padded.extend_from_slice(part);
    }
    let kept = dispatch!(simd_level(), simd => {
        compact(simd, &queries.codes, padded, matches)
    });
    matches.truncate(kept);
}

#[inline(always)]
fn compact<S: Simd>(simd: S, queries: &[u8], target: &[u8], matches: &mut [SeedMatch]) -> usize {
    let codes = u8x32::load_array_ref(simd, &CODES);
    let mut kept = 0;
    for index in 0..matches.len() {
        let each = matches[index];
        let query = &queries[each.query_place as usize - BEFORE..][..32];
        let target = &target[each.target_position as usize + REACH - BEFORE..][..32];
        let query = codes.swizzle_dyn(u8x32::from_slice(simd, query));
        let target = codes.swizzle_dyn(u8x32::from_slice(simd, target));
        let distances = (query ^ target).count_ones();
        let distance: u16 = distances.to_array().iter().map(|&bits| u16::from(bits)).sum();
        matches[kept] = each;
        kept += usize::from(distance <= MAX_DISTANCE);
    }
    kept
}
