//! The longest distance among points.
//!
//! Two points are no further apart than the sum of their distances from a centre. So the outermost
//! go first, and most pairs of inner points are never looked at.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use protclass_knn::sieve::{BATCH, Keep, Sieve, rough_median, squared_norm};
use rayon::prelude::*;

use super::{Coordinate, distance};

/// Up to this many pairs are all measured.
const FEW: usize = 2048;

/// The longest distance from one of `new` to another or to one of `old`, or else `floor`.
pub(super) fn longest<T: Coordinate>(new: &[&[T]], old: &[&[T]], floor: f64) -> f64 {
    let all = [new, old].concat();
    let longest_from = |a: &[T], others: &[&[T]], floor: f64| {
        others.iter().fold(floor, |floor, b| floor.max(distance(a, b)))
    };
    if new.len() * all.len() <= FEW {
        return (0..new.len()).fold(floor, |floor, a| longest_from(new[a], &all[a + 1..], floor));
    }
    let centre = rough_median(&all);
    let (new, old) = (Shell::new(new, &centre), Shell::new(old, &centre));
    let floor = longest_from(new.points[0], &all, floor);
    let floor = new.longest_to(&new, floor, |batch_end| batch_end);
    new.longest_to(&old, floor, |_| usize::MAX)
}

/// Points from the outermost inwards.
struct Shell<'a, T> {
    points: Vec<&'a [T]>,
    radii: Vec<f64>,
}

impl<'a, T: Coordinate> Shell<'a, T> {
    fn new(points: &[&'a [T]], centre: &[f64]) -> Self {
        // Radii are rounded up by more than a distance can lose to rounding or underflow.
        let margin = 1.0 + (centre.len() + 8) as f64 * f64::EPSILON;
        let radius = |point: &[T]| squared_norm(point, centre).sqrt() * margin + 1e-150;
        let mut sorted: Vec<_> = points.iter().map(|&point| (point, radius(point))).collect();
        sorted.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        let (points, radii) = sorted.into_iter().unzip();
        Self { points, radii }
    }

    /// How many points could be further than `floor` from one at `radius`.
    fn in_reach(&self, radius: f64, floor: f64) -> usize {
        self.radii.partition_point(|own| own + radius > floor)
    }

    /// The longest distance to `other`, or else `floor`. `partners` says how many of the other's
    /// points a batch need meet, given where the batch ends.
    fn longest_to(&self, other: &Self, floor: f64, partners: fn(usize) -> usize) -> f64 {
        let reached = other.in_reach(self.radii[0], floor);
        if reached == 0 {
            return floor;
        }
        let sieve = Sieve::new(&other.points[..reached]);
        // Sharing the best so far changes how much is skipped, but not the result.
        let best = AtomicU64::new(floor.to_bits());
        let points = &self.points[..self.in_reach(other.radii[0], floor)];
        points.par_chunks(BATCH).enumerate().for_each(|(batch, queries)| {
            let (start, mut floor) = (batch * BATCH, f64::from_bits(best.load(Relaxed)));
            let end = other.in_reach(self.radii[start], floor).min(partners(start + BATCH));
            let mut limits = vec![floor * floor; queries.len()];
            sieve.batch(queries, Keep::Far).scan(0..end, &mut limits, |pair, limit| {
                floor = floor.max(distance(queries[pair.query], other.points[pair.point]));
                *limit = floor * floor;
            });
            best.fetch_max(floor.to_bits(), Relaxed);
        });
        f64::from_bits(best.into_inner())
    }
}
