use std::ops::Range;

use fearless_simd::{dispatch, f32x16, prelude::*};
use protclass_math::{Packed, simd_level};

use super::TILE;

/// Queries ready to be compared with a [`Sieve`](super::Sieve).
#[derive(Debug, Clone)]
pub struct Batch<'a> {
    pub(super) packed: &'a Packed,
    /// Turns a squared distance into the units of `bounds`.
    pub(super) unit: f64,
    pub(super) probes: Vec<Vec<f32>>,
    pub(super) bounds: Vec<f32>,
}

/// A pair that the bounds could not rule out.
#[derive(Debug, Clone, Copy)]
pub struct Pair {
    /// The query's place in its batch.
    pub query: usize,
    /// The point's place in the sieve.
    pub point: usize,
    /// A bound on the squared distance: from below for near pairs, from above for far ones.
    pub bound: f64,
}

impl Batch<'_> {
    /// Visits each pair of a query and one of `points` whose squared distance may meet that
    /// query's limit. `visit` may tighten the limit.
    #[inline]
    pub fn scan(
        &mut self,
        points: Range<usize>,
        limits: &mut [f64],
        mut visit: impl FnMut(Pair, &mut f64),
    ) {
        let (unit, per_unit) = (self.unit, self.unit.recip());
        let mut places = Vec::new();
        for start in points.clone().step_by(TILE) {
            let rows = self.rows(start..points.end.min(start + TILE));
            for (query, (row, limit)) in rows.zip(&mut *limits).enumerate() {
                row.within(*limit, &mut places);
                for &place in &places {
                    let bound = row.bounds[place];
                    if bound <= (*limit * unit) as f32 {
                        let bound = f64::from(bound) * per_unit;
                        visit(Pair { query, point: start + place, bound }, limit);
                    }
                }
            }
        }
    }

    /// Each query's bounds for one or more points.
    pub(crate) fn rows(&mut self, points: Range<usize>) -> impl Iterator<Item = Row<'_>> {
        let (width, unit) = (points.len(), self.unit);
        self.bounds.resize(self.probes.len() * width, 0.0);
        self.packed.dots_into(&self.probes, points, &mut self.bounds).expect("the shapes agree");
        self.bounds.chunks_exact_mut(width).map(move |bounds| Row { bounds, unit })
    }
}

/// One query's bounds.
pub(crate) struct Row<'a> {
    bounds: &'a mut [f32],
    unit: f64,
}

impl Row<'_> {
    /// Sets `places` to those whose squared distances may meet `limit`.
    pub(crate) fn within(&self, limit: f64, places: &mut Vec<usize>) {
        self.up_to((limit * self.unit) as f32, places);
    }

    /// Sets `places` to those with the lowest bounds, at least `count` if there are so many, and
    /// leaves them out of later calls.
    pub(crate) fn take_lowest(&mut self, count: usize, places: &mut Vec<usize>) {
        // The minima of a few times as many groups are nearly the lowest of all.
        let mut minima = vec![f32::INFINITY; (3 * count).next_multiple_of(64)];
        dispatch!(simd_level(), simd => fold_minima(simd, self.bounds, &mut minima));
        self.up_to(*minima.select_nth_unstable_by(count, f32::total_cmp).1, places);
        places.iter().for_each(|&place| self.bounds[place] = f32::NAN);
    }

    fn up_to(&self, cut: f32, places: &mut Vec<usize>) {
        places.clear();
        dispatch!(simd_level(), simd => find_up_to(simd, self.bounds, cut, places));
    }
}

#[inline(always)]
fn fold_minima<S: Simd>(simd: S, bounds: &[f32], minima: &mut [f32]) {
    for bounds in bounds.chunks(minima.len()) {
        for (least, bounds) in
            minima.as_chunks_mut::<16>().0.iter_mut().zip(bounds.as_chunks::<16>().0)
        {
            f32x16::from_slice(simd, least)
                .min(f32x16::from_slice(simd, bounds))
                .store_slice(least);
        }
    }
}

#[inline(always)]
fn find_up_to<S: Simd>(simd: S, bounds: &[f32], cut: f32, places: &mut Vec<usize>) {
    let (words, rest) = bounds.as_chunks::<64>();
    let cuts = f32x16::splat(simd, cut);
    for (index, word) in words.iter().enumerate() {
        let mut bits = 0;
        for lane in [0, 16, 32, 48] {
            let bounds = f32x16::from_slice(simd, &word[lane..lane + 16]);
            bits |= bounds.simd_le(cuts).to_bitmask() << lane;
        }
        while bits != 0 {
            places.push(64 * index + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    places.extend((bounds.len() - rest.len()..bounds.len()).filter(|&place| bounds[place] <= cut));
}
