//! Local alignment with affine gaps within a band of diagonals.
//!
//! A row is a target position and a lane is a diagonal. A match then comes from the same lane of
//! the row above, a deletion from the next lane, and insertions from a running maximum along the
//! row. Every row is kept, and the path is read back from the scores alone.

use fearless_simd::{SimdIntElement, dispatch, prelude::*};
use protclass_math::simd_level;

use crate::{
    Alignment, Operation,
    band::{Band, LANES},
    scoring::{BORDER, GAP_OPEN, score},
};

/// Aligns one query with one target after another.
#[derive(Debug, Default)]
pub(crate) struct Aligner<'a> {
    query: &'a [u8],
    narrow: Matrix<i16>,
    wide: Matrix<i32>,
}

impl<'a> Aligner<'a> {
    pub(crate) fn set_query(&mut self, query: &'a [u8]) {
        self.query = query;
        self.narrow.profile.clear();
        self.wide.profile.clear();
    }

    /// The best alignment in the band and its score, if that is positive and at least `min_score`.
    pub(crate) fn align(
        &mut self,
        target: &[u8],
        band: Band,
        min_score: i32,
    ) -> Option<(i32, Alignment)> {
        let Self { query, narrow, wide } = self;
        let end = dispatch!(simd_level(), simd => fill_narrow(simd, narrow, query, target, band));
        if end.score < min_score.clamp(1, NARROW_LIMIT) {
            None
        } else if end.score < NARROW_LIMIT {
            Some((end.score, narrow.trace(query, target, band, end)))
        } else {
            let end = dispatch!(simd_level(), simd => fill_wide(simd, wide, query, target, band));
            (end.score >= min_score).then(|| (end.score, wide.trace(query, target, band, end)))
        }
    }
}

/// From here on, sums of 16 bits may have wrapped.
const NARROW_LIMIT: i32 = i16::MAX as i32 - 2 * LANES as i32;

#[inline(always)]
fn fill_narrow<S: Simd>(simd: S, matrix: &mut Matrix<i16>, q: &[u8], t: &[u8], band: Band) -> End {
    matrix.fill::<S, S::i16s>(simd, q, t, band, NARROW_LIMIT)
}

#[inline(always)]
fn fill_wide<S: Simd>(simd: S, matrix: &mut Matrix<i32>, q: &[u8], t: &[u8], band: Band) -> End {
    matrix.fill::<S, S::i32s>(simd, q, t, band, i32::MAX)
}

/// The best score, and the first row that has it.
#[derive(Debug, Clone, Copy, Default)]
struct End {
    score: i32,
    row: usize,
}

#[derive(Debug, Default)]
struct Matrix<T> {
    /// For each residue, its score at each position of the query, padded by `LANES` at both ends.
    profile: Vec<T>,
    /// The best score that ends in each cell, row after row.
    cells: Vec<T>,
    row_starts: Vec<usize>,
    /// The row above: its best scores, and those that a deletion would have one row on.
    above: Vec<T>,
    deletions: Vec<T>,
}

impl<T: SimdIntElement + From<i8> + Into<i32>> Matrix<T> {
    #[inline(always)]
    fn fill<S: Simd, V: SimdInt<S, Element = T>>(
        &mut self,
        simd: S,
        query: &[u8],
        target: &[u8],
        band: Band,
        limit: i32,
    ) -> End {
        let stride = query.len() + 2 * LANES;
        let rows = band.rows(query.len(), target.len());
        self.prepare(query, band, rows.len());
        let splat = |value: i32| V::splat(simd, T::from(value as i8));
        let (zero, one, open) = (splat(0), splat(1), splat(GAP_OPEN));
        let (ramp, step) = (V::from_fn(simd, |lane| T::from(lane as i8)), splat(V::LEN as i32));
        let (mut end, mut filled) = (End::default(), 0);
        for row in rows {
            let lanes = band.lanes(row, query.len());
            let first = (row + lanes.start + LANES).wrapping_add_signed(band.first);
            let scores = &self.profile[usize::from(target[row]) * stride + first..][..lanes.len()];
            let cells = &mut self.cells[filled..][..lanes.len()];
            let above = &mut self.above[lanes.clone()];
            let deletions = &mut self.deletions[lanes.start..lanes.end + V::LEN];
            self.row_starts.push(filled);
            filled += lanes.len();

            let (mut carried, mut row_best) = (zero, zero);
            let mut deletion_here = V::from_slice(simd, &deletions[..V::LEN]);
            for at in (0..lanes.len()).step_by(V::LEN) {
                let (here, next) = (at..at + V::LEN, at + V::LEN..at + 2 * V::LEN);
                let deletion_next = V::from_slice(simd, &deletions[next]);
                let deletion = deletion_here.slide::<1>(deletion_next);
                deletion_here = deletion_next;
                let matched = V::from_slice(simd, &above[here.clone()])
                    + V::from_slice(simd, &scores[here.clone()]);
                let direct = matched.max(zero).max(deletion);
                // With the ramp added, an insertion costs the same whatever its length.
                let reach = running_max(direct + ramp).max(carried);
                carried = V::splat(simd, reach[V::LEN - 1]) - step;
                let cell = direct.max(reach - (ramp + open));
                row_best = row_best.max(matched);
                cell.store_slice(&mut above[here.clone()]);
                cell.store_slice(&mut cells[here.clone()]);
                (deletion.max(direct - open) - one).store_slice(&mut deletions[here]);
            }
            let score = row_best.reduce_max().into();
            end.row = std::hint::select_unpredictable(score > end.score, row, end.row);
            end.score = end.score.max(score);
            if end.score >= limit {
                break;
            }
        }
        end
    }

    fn prepare(&mut self, query: &[u8], band: Band, rows: usize) {
        if self.profile.is_empty() {
            let padded = [&[BORDER; LANES], query, &[BORDER; LANES]].concat();
            for residue in 0..BORDER {
                self.profile.extend(padded.iter().map(|&code| T::from(score(residue, code) as i8)));
            }
        }
        let cells = rows * band.width.min(query.len() + 2 * LANES);
        self.cells.resize(cells.max(self.cells.len()), T::default());
        self.row_starts.clear();
        for row in [&mut self.above, &mut self.deletions] {
            row.clear();
            row.resize(band.width + LANES, T::default());
        }
    }

    /// The best score of an alignment that ends with `i` query and `j` target residues used.
    #[inline(always)]
    fn cell(&self, band: Band, first_row: usize, query_len: usize, i: usize, j: usize) -> i32 {
        let lane = (i as isize - j as isize - band.first) as usize;
        if i == 0 || j <= first_row || lane >= band.width {
            return 0;
        }
        let skipped = band.lanes(j - 1, query_len).start;
        self.cells[self.row_starts[j - 1 - first_row] + lane - skipped].into()
    }

    /// Follows the best path back from its end.
    fn trace(&self, query: &[u8], target: &[u8], band: Band, end: End) -> Alignment {
        let first_row = band.rows(query.len(), target.len()).start;
        let cell = |i, j| self.cell(band, first_row, query.len(), i, j);
        let target_end = end.row + 1;
        let leftmost = (target_end as isize + band.first).max(1) as usize;
        let query_end = (leftmost..=query.len())
            .find(|&i| cell(i, target_end) == end.score)
            .expect("the best row has the best score");

        let (mut i, mut j, mut left) = (query_end, target_end, end.score);
        let mut operations = Vec::new();
        while left > 0 {
            let matched = score(query[i - 1], target[j - 1]);
            if self.cell(band, first_row, query.len(), i - 1, j - 1) + matched == left {
                (i, j, left) = (i - 1, j - 1, left - matched);
                match operations.last_mut() {
                    Some(Operation::Match(len)) => *len += 1,
                    _ => operations.push(Operation::Match(1)),
                }
                continue;
            }
            for len in 1..i.max(j) {
                let before = left + GAP_OPEN + len as i32;
                if len < i && cell(i - len, j) == before {
                    operations.push(Operation::Insertion(len as u32));
                    i -= len;
                    break;
                } else if len < j && cell(i, j - len) == before {
                    operations.push(Operation::Deletion(len as u32));
                    j -= len;
                    break;
                }
            }
            assert!(cell(i, j) > left, "a cell that no match explains follows a gap");
            left = cell(i, j);
        }
        operations.reverse();
        Alignment {
            query_range: i..query_end,
            target_range: j..target_end,
            operations,
            target_residues: target[j..target_end].to_vec(),
        }
    }
}

/// The maximum of each lane and those before it. No lane may be negative.
#[inline(always)]
fn running_max<S: Simd, V: SimdInt<S, Element: Default>>(mut v: V) -> V {
    let zero = V::Element::default();
    v = v.max(v.shift_elements_right::<1>(zero));
    v = v.max(v.shift_elements_right::<2>(zero));
    if V::LEN > 4 {
        v = v.max(v.shift_elements_right::<4>(zero));
    }
    if V::LEN > 8 {
        v = v.max(v.shift_elements_right::<8>(zero));
    }
    if V::LEN > 16 {
        v = v.max(v.shift_elements_right::<16>(zero));
    }
    v
}
