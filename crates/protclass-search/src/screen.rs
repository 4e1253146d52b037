//! Scores weak candidates 32 at a time in eight bits, since most of them are chance matches.

use fearless_simd::{dispatch, i8x32, prelude::*, u8x32};
use protclass_math::simd_level;

use crate::{
    band::Band,
    scoring::{BORDER, GAP_OPEN, SCORES},
};

pub(crate) const SCREEN_LANES: usize = 32;
pub(crate) const SCREEN_WIDTH: usize = 64;

/// The best local score of each target within its band, up to 255.
///
/// There are at most [`SCREEN_LANES`] targets, and each band is [`SCREEN_WIDTH`] wide.
pub(crate) fn screen(query: &[u8], targets: &[(&[u8], Band)]) -> [u8; SCREEN_LANES] {
    // Each target is shifted so that all bands lie on the same cells.
    let mut columns = vec![[BORDER; SCREEN_LANES]; query.len() + SCREEN_WIDTH];
    for (lane, (target, band)) in (0..SCREEN_LANES).zip(targets) {
        let shift = band.last();
        let columns = columns.iter_mut().skip(shift.max(0) as usize);
        for (column, &code) in columns.zip(target.iter().skip((-shift).max(0) as usize)) {
            column[lane] = code;
        }
    }
    dispatch!(simd_level(), simd => best_scores(simd, query, &columns))
}

#[inline(always)]
fn best_scores<S: Simd>(
    simd: S,
    query: &[u8],
    columns: &[[u8; SCREEN_LANES]],
) -> [u8; SCREEN_LANES] {
    // A score of zero is stored as -128, so that saturation keeps the alignment local.
    let zero = i8x32::splat(simd, i8::MIN);
    let (one, first_gap) = (i8x32::splat(simd, 1), i8x32::splat(simd, GAP_OPEN as i8 + 1));
    let (mut cells, mut insertions) = ([zero; SCREEN_WIDTH], [zero; SCREEN_WIDTH + 1]);
    let mut best = zero;
    for (&code, window) in query.iter().zip(columns.windows(SCREEN_WIDTH)) {
        let scores = i8x32::load_array_ref(simd, &SCORES[usize::from(code & 31)]);
        let mut deletion = zero;
        for at in 0..SCREEN_WIDTH {
            let pair = scores.swizzle_dyn(u8x32::load_array_ref(simd, &window[at]));
            let insertion = insertions[at + 1];
            let direct = cells[at].saturating_add(pair).max(insertion);
            cells[at] = direct.max(deletion);
            best = best.max(direct);
            let opened = direct.saturating_sub(first_gap);
            insertions[at] = insertion.saturating_sub(one).max(opened);
            deletion = deletion.saturating_sub(one).max(opened);
        }
    }
    best.to_array().map(|score| score.abs_diff(i8::MIN))
}
