use std::{borrow::Cow, sync::OnceLock};

use protclass_math::{Table, View, row_of, squared_distance};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    KnnError,
    sieve::{BATCH, Keep, Sieve, scrambled},
};

/// With fewer queries than this, measuring every pair costs less than preparing the sieve.
const FEW_QUERIES: usize = 16;
/// The sieve saves nothing when more than one reference in so many is wanted.
const MOST_WANTED: usize = 8;
/// References whose bounds are held at once, unless k is very large.
const STRETCH: usize = 8192;

/// A reference point near a query.
///
/// ```
/// use protclass_knn::{Knn, Neighbour, Table};
///
/// let knn = Knn::new(Table::from_vec(2, vec![3.0, 4.0])?.view())?;
/// let found = knn.nearest(Table::zeros(1, 2).view(), 1)?;
/// assert_eq!(found[0], [Neighbour { index: 0, distance: 5.0 }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Neighbour {
    /// The reference's row.
    pub index: usize,
    /// The Euclidean distance: the square root of [`protclass_math::squared_distance`].
    pub distance: f64,
}

/// Reference points to search. Only the points are serialised; the first large batch of queries
/// prepares a second copy of them, which later batches reuse.
///
/// ```
/// use protclass_knn::{Knn, Table};
///
/// let knn = Knn::new(Table::from_vec(1, vec![0.0, 4.0, 2.0])?.view())?;
/// let found = knn.nearest(Table::from_vec(1, vec![3.0])?.view(), 2)?;
/// assert_eq!([found[0][0].index, found[0][1].index], [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Deserialize)]
#[serde(try_from = "Table<f32>")]
pub struct Knn {
    points: Table<f32>,
    /// The sieve, and the row of each of its points.
    sieve: OnceLock<(Sieve, Vec<usize>)>,
}

impl Knn {
    /// Copies the references, one a row. There must be some, and all must be finite.
    pub fn new(points: View<'_, f32>) -> Result<Self, KnnError> {
        Table::from(points).try_into()
    }

    /// The references.
    pub fn points(&self) -> &Table<f32> {
        &self.points
    }

    /// Each query's `k` nearest references, or all if there are fewer, by distance and then by
    /// index. The queries are shared among the threads of the current rayon pool.
    pub fn nearest(
        &self,
        queries: View<'_, f32>,
        k: usize,
    ) -> Result<Vec<Vec<Neighbour>>, KnnError> {
        let (expected, found) = (self.points.ncols(), queries.ncols());
        if found != expected {
            return Err(KnnError::Dimensions { expected, found });
        }
        let rows: Vec<Cow<[f32]>> = (0..queries.nrows()).map(|row| row_of(&queries, row)).collect();
        let rows: Vec<&[f32]> = rows.iter().map(AsRef::as_ref).collect();
        check_finite(rows.iter().copied())?;
        if k == 0 {
            return Ok(vec![Vec::new(); rows.len()]);
        }
        let unprepared = rows.len() < FEW_QUERIES && self.sieve.get().is_none();
        if unprepared || k > self.points.nrows() / MOST_WANTED {
            return Ok(rows.par_iter().map(|query| self.measure_all(query, k)).collect());
        }
        let (sieve, order) = self.sieve.get_or_init(|| {
            // In a scrambled order the first references are a fair sample of them all.
            let order = scrambled(self.points.nrows());
            let points: Vec<&[f32]> = order.iter().map(|&row| self.points.row(row)).collect();
            (Sieve::shortened(&points), order)
        });
        let batches = rows.par_chunks(BATCH);
        Ok(batches.flat_map_iter(|queries| self.sift(sieve, order, queries, k)).collect())
    }

    #[inline]
    fn measure(&self, query: &[f32], index: usize) -> Rank {
        (squared_distance(query, self.points.row(index)).sqrt().to_bits(), index)
    }

    fn measure_all(&self, query: &[f32], k: usize) -> Vec<Neighbour> {
        let mut ranks: Vec<Rank> =
            (0..self.points.nrows()).map(|index| self.measure(query, index)).collect();
        keep_best(&mut ranks, k);
        in_order(ranks)
    }

    fn sift(
        &self,
        sieve: &Sieve,
        order: &[usize],
        queries: &[&[f32]],
        k: usize,
    ) -> Vec<Vec<Neighbour>> {
        let mut batch = sieve.batch(queries, Keep::Near);
        let mut best = vec![Vec::new(); queries.len()];
        let mut places = Vec::new();
        let stretch = STRETCH.max(MOST_WANTED * k);
        for (start, order) in (0..).step_by(stretch).zip(order.chunks(stretch)) {
            let rows = batch.rows(start..start + order.len());
            for ((mut row, query), best) in rows.zip(queries).zip(&mut best) {
                let admit = |best: &mut Vec<Rank>, places: &[usize]| {
                    best.extend(places.iter().map(|&place| self.measure(query, order[place])));
                    keep_best(best, k);
                };
                if start == 0 {
                    // The lowest bounds give a limit that is already close to the final one.
                    row.take_lowest(k + k / 2 + 2, &mut places);
                    admit(best, &places);
                }
                row.within(f64::from_bits(best[k - 1].0).powi(2), &mut places);
                admit(best, &places);
            }
        }
        best.into_iter().map(in_order).collect()
    }
}

/// A distance's bits, which sort as distances do, and a reference's row.
type Rank = (u64, usize);

/// Keeps the `k` lowest ranks, with the highest of those last.
fn keep_best(ranks: &mut Vec<Rank>, k: usize) {
    if k <= ranks.len() {
        ranks.select_nth_unstable_by_key(k - 1, as_number);
        ranks.truncate(k);
    }
}

/// Numbers compare without a branch, and pairs don't.
#[inline]
fn as_number(&(bits, index): &Rank) -> u128 {
    (u128::from(bits) << 64) | index as u128
}

fn in_order(mut ranks: Vec<Rank>) -> Vec<Neighbour> {
    ranks.sort_unstable_by_key(as_number);
    // Collecting in place would keep the room that all the references took.
    ranks.iter().map(|&(bits, index)| Neighbour { index, distance: f64::from_bits(bits) }).collect()
}

fn check_finite<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Result<(), KnnError> {
    // The fold has no early exit, so it vectorises.
    let damaged = |values: &[f32]| values.iter().fold(false, |any, value| any | !value.is_finite());
    for (row, values) in rows.enumerate().filter(|(_, values)| damaged(values)) {
        if let Some(column) = values.iter().position(|value| !value.is_finite()) {
            return Err(KnnError::NotFinite { row, column, value: values[column] });
        }
    }
    Ok(())
}

/// As [`Knn::new`], without the copy.
impl TryFrom<Table<f32>> for Knn {
    type Error = KnnError;

    fn try_from(points: Table<f32>) -> Result<Self, KnnError> {
        if points.nrows() == 0 {
            return Err(KnnError::NoReferences);
        }
        if points.ncols() == 0 {
            return Err(KnnError::NoCoordinates);
        }
        check_finite(points.rows())?;
        Ok(Self { points, sieve: OnceLock::new() })
    }
}

impl Serialize for Knn {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points.serialize(serializer)
    }
}

impl PartialEq for Knn {
    fn eq(&self, other: &Self) -> bool {
        self.points == other.points
    }
}
