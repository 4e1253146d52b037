//! Rules out pairs of points by bounds on their distances. This is shared with
//! `protclass-compact`, and is not part of the stable API.
//!
//! The points are centred, scaled and rounded to `f32`. With `n` for a squared norm, one product
//! then gives `(1 - slack)(n(q) + n(x)) - 2 q.x`, which is below the squared distance as long as
//! `slack` covers the rounding. In units of `2^-24 (n(q) + n(x))`, for D coordinates, that is
//! `2(D + 2)` from summing the product, 8 from rounding the points and their shortened forms, and
//! under 8 from the norms and from double-precision steps, such as a caller's squaring of a root.

mod batch;
mod head;

pub use batch::{Batch, Pair};
use protclass_math::{Packed, Table, squared_distance};

/// How many queries to scan together.
pub const BATCH: usize = 48;
/// Points in one product, so that its results stay in cache.
pub const TILE: usize = 128;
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
    frame: Frame,
    /// Each point's coordinates in the frame, its squared norm, and 1.
    packed: Packed,
}

impl Sieve {
    /// Prepares one or more points of equal length, whose squared distances are finite.
    pub fn new<T: Copy + Into<f64>>(points: &[&[T]]) -> Self {
        Self::in_frame(points, Frame::around(points))
    }

    /// As [`new`](Self::new), for [`Keep::Near`] only, with looser and cheaper bounds where they
    /// will do. The first points must be a fair sample.
    pub(crate) fn shortened(points: &[&[f32]]) -> Self {
        let mut frame = Frame::around(points);
        let sample: Vec<_> = points.iter().take(head::SAMPLE).map(|p| frame.place(p)).collect();
        frame.head = head::choose(&sample);
        Self::in_frame(points, frame)
    }

    fn in_frame<T: Copy + Into<f64>>(points: &[&[T]], frame: Frame) -> Self {
        let width = frame.head.as_ref().map_or(frame.centre.len(), |head| head.len() + 1);
        let mut rows = Table::zeros(points.len(), width + 2);
        for (index, point) in points.iter().enumerate() {
            let (row, point) = (rows.row_mut(index), frame.place(point));
            row[..width].copy_from_slice(&point);
            row[width..].copy_from_slice(&[sum_of_squares(&point) as f32, 1.0]);
        }
        Self { frame, packed: Packed::new(rows.view()) }
    }

    /// Prepares queries, as long as the points, to be scanned together.
    pub fn batch<T: Copy + Into<f64>>(&self, queries: &[&[T]], keep: Keep) -> Batch<'_> {
        // Far pairs are found as the near ones of negated distances.
        let sign = if keep == Keep::Near { 1.0 } else { -1.0 };
        let slack = 1.25 * (self.packed.ncols() + 8) as f64 * f64::from(f32::EPSILON);
        let probe = |query: &&[T]| {
            let mut probe = self.frame.place(query);
            let norm = sum_of_squares(&probe);
            if norm < HUGE && slack < MOST_SLACK {
                probe.iter_mut().for_each(|value| *value *= -2.0 * sign as f32);
                probe.extend([(sign - slack) as f32, ((sign - slack) * norm - TINY) as f32]);
            } else {
                probe.fill(0.0);
                probe.extend([0.0, f32::NEG_INFINITY]);
            }
            probe
        };
        Batch {
            packed: &self.packed,
            unit: sign * self.frame.scale.powi(2),
            probes: queries.iter().map(probe).collect(),
            bounds: Vec::new(),
        }
    }
}

/// Maps the points into the unit ball, where single precision serves them best.
#[derive(Debug, Clone)]
struct Frame {
    centre: Vec<f64>,
    scale: f64,
    head: Option<Vec<usize>>,
}

impl Frame {
    fn around<T: Copy + Into<f64>>(points: &[&[T]]) -> Self {
        let centre = rough_median(points);
        let reach = points.iter().map(|point| squared_norm(point, &centre)).fold(0.0, f64::max);
        // The cap keeps what underflows in an exact distance below `TINY`.
        Self { centre, scale: reach.sqrt().recip().min(1e120), head: None }
    }

    fn place<T: Copy + Into<f64>>(&self, point: &[T]) -> Vec<f32> {
        let offsets = point.iter().zip(&self.centre).map(|(&value, centre)| value.into() - centre);
        let point = offsets.map(|offset| (offset * self.scale) as f32).collect();
        match &self.head {
            Some(head) => head::shorten(point, head),
            None => point,
        }
    }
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

fn sum_of_squares(values: &[f32]) -> f64 {
    let square = |&value: &f32| f64::from(value) * f64::from(value);
    let (chunks, rest) = values.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for chunk in chunks {
        sums.iter_mut().zip(chunk).for_each(|(sum, value)| *sum += square(value));
    }
    sums.into_iter().chain(rest.iter().map(square)).sum()
}
