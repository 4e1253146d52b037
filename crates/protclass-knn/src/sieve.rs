//! Rules out pairs of points by bounds on their distances. This is shared with
//! `protclass-compact`, and is not part of the stable API.
//!
//! The points are centred, scaled and rounded to `f32`. With `n` for a squared norm, one product
//! then gives `(1 - slack)(n(q) + n(x)) - 2 q.x`, which is below the squared distance as long as
//! `slack` covers the rounding. In units of `2^-24 (n(q) + n(x))`, for D coordinates, that is
//! `2(D + 2)` from summing the product, 4 from rounding the points, and under 8 from the norms and
//! from double-precision steps, such as a caller's squaring of a square root.

use std::ops::Range;

use protclass_math::{Packed, Table, squared_distance};

/// How many queries to scan together.
pub const BATCH: usize = 48;
/// Points in one product, so that its results stay in cache.
pub const TILE: usize = 128;
/// Bounds that are compared with one branch.
const LANES: usize = 16;
/// Covers underflow, which no relative bound does.
const TINY: f64 = 1e-30;
/// Past this squared norm a product could overflow.
const HUGE: f64 = 1e30;
/// Past this slack the rounding errors no longer simply add up.
const MOST_SLACK: f64 = 0.1;

/// Which pairs to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    /// Those that may be at or within the limit.
    Near,
    /// Those that may be at or beyond the limit.
    Far,
}

/// Points prepared for bounding their distances to queries.
#[derive(Debug, Clone)]
pub struct Sieve {
    centre: Vec<f64>,
    scale: f64,
    /// Each point's coordinates, its squared norm, and 1.
    packed: Packed,
}

impl Sieve {
    /// Prepares one or more points of equal length, whose squared distances are finite.
    pub fn new<T: Copy + Into<f64>>(points: &[&[T]]) -> Self {
        let centre = rough_median(points);
        let reach = points.iter().map(|point| squared_norm(point, &centre)).fold(0.0, f64::max);
        // The cap keeps what underflows in an exact distance below `TINY`.
        let scale = reach.sqrt().recip().min(1e120);
        let width = centre.len();
        let mut rows = Table::zeros(points.len(), width + 2);
        for (index, point) in points.iter().enumerate() {
            let row = rows.row_mut(index);
            row[width] = place(point, &centre, scale, &mut row[..width]) as f32;
            row[width + 1] = 1.0;
        }
        Self { centre, scale, packed: Packed::new(rows.view()) }
    }

    /// Prepares queries, as long as the points, to be scanned together.
    pub fn batch<T: Copy + Into<f64>>(&self, queries: &[&[T]], keep: Keep) -> Batch<'_> {
        // Far pairs are found as the near ones of negated distances.
        let sign = if keep == Keep::Near { 1.0 } else { -1.0 };
        let width = self.centre.len();
        let slack = 1.25 * (width + 8) as f64 * f64::from(f32::EPSILON);
        let probe = |query: &&[T]| {
            let mut probe = vec![0.0; width + 2];
            let norm = place(query, &self.centre, self.scale, &mut probe[..width]);
            if norm < HUGE && slack < MOST_SLACK {
                probe.iter_mut().for_each(|value| *value *= -2.0 * sign as f32);
                probe[width] = (sign - slack) as f32;
                probe[width + 1] = ((sign - slack) * norm - TINY) as f32;
            } else {
                probe.fill(0.0);
                probe[width + 1] = f32::NEG_INFINITY;
            }
            probe
        };
        Batch {
            packed: &self.packed,
            unit: sign * self.scale * self.scale,
            probes: queries.iter().map(probe).collect(),
            bounds: vec![0.0; queries.len() * TILE],
        }
    }
}

/// Queries ready to be scanned against a [`Sieve`].
#[derive(Debug, Clone)]
pub struct Batch<'a> {
    packed: &'a Packed,
    /// Turns a squared distance into the units of `bounds`.
    unit: f64,
    probes: Vec<Vec<f32>>,
    bounds: Vec<f32>,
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
        for start in points.clone().step_by(TILE) {
            let tile = start..points.end.min(start + TILE);
            let bounds = &mut self.bounds[..self.probes.len() * tile.len()];
            self.packed.dots_into(&self.probes, tile.clone(), bounds).expect("the shapes agree");
            let rows = bounds.chunks_exact(tile.len()).zip(&mut *limits);
            for (query, (bounds, limit)) in rows.enumerate() {
                let mut cut = (*limit * unit) as f32;
                let mut next = 0;
                while let Some(offset) = first_within(bounds, next, cut) {
                    let bound = f64::from(bounds[offset]) * per_unit;
                    visit(Pair { query, point: start + offset, bound }, limit);
                    (cut, next) = ((*limit * unit) as f32, offset + 1);
                }
            }
        }
    }
}

/// The first place from `start` on whose bound is at most `cut`.
#[inline]
fn first_within(bounds: &[f32], start: usize, cut: f32) -> Option<usize> {
    let none_within =
        |lanes: &&[f32; LANES]| !lanes.iter().fold(false, |any, &bound| any | (bound <= cut));
    let clear = bounds[start..].as_chunks().0.iter().take_while(none_within).count();
    (start + clear * LANES..bounds.len()).find(|&place| bounds[place] <= cut)
}

/// `0..len` in a fixed order that has nothing to do with the input's, which may well be sorted.
pub fn scrambled(len: usize) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    let mut state = 1_u64;
    for last in 1..len {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        order.swap(last, ((u128::from(state) * (last as u128 + 1)) >> 64) as usize);
    }
    order
}

/// A point amid the others. Bounds loosen away from it, and outliers would drag a mean off.
pub fn rough_median<T: Copy + Into<f64>>(points: &[&[T]]) -> Vec<f64> {
    let sample = points.iter().step_by(points.len().div_ceil(63));
    let median = |column: usize| {
        let mut values: Vec<f64> = sample.clone().map(|point| point[column].into()).collect();
        *values.select_nth_unstable_by(sample.len() / 2, f64::total_cmp).1
    };
    (0..points[0].len()).map(median).collect()
}

/// The squared distance of `point` from `centre`.
pub fn squared_norm<T: Copy + Into<f64>>(point: &[T], centre: &[f64]) -> f64 {
    let point: Vec<f64> = point.iter().map(|&value| value.into()).collect();
    squared_distance(&point, centre)
}

/// Writes the centred and scaled `point` to `out`, and returns its squared norm.
fn place<T: Copy + Into<f64>>(point: &[T], centre: &[f64], scale: f64, out: &mut [f32]) -> f64 {
    for ((out, &value), centre) in out.iter_mut().zip(point).zip(centre) {
        *out = ((value.into() - centre) * scale) as f32;
    }
    let mut sums = [0.0; 8];
    for values in out.chunks(sums.len()) {
        sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += f64::from(value).powi(2));
    }
    sums.iter().sum()
}
