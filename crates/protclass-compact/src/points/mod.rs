//! Trees of points in Euclidean space, without their distance matrix.

mod diameter;
mod linkage;

use std::{borrow::Cow, cmp::Ordering};

use protclass_knn::sieve::scrambled;
use protclass_math::{View, nalgebra::Scalar, row_of, squared_distance};

use crate::{
    CompactError, CompactTree,
    candidates::{Distances, select_lazily},
    error::check_count,
    kruskal::{Dendrogram, Edge},
};

/// Coordinates up to this size have finite squared distances.
const LARGEST: f64 = 1e140;

impl CompactTree {
    /// The tree of points, one a row, under Euclidean distance. The work runs in the current rayon
    /// pool, and no distance matrix is held.
    ///
    /// Each distance is the square root of [`protclass_math::squared_distance`], to the bit, as in
    /// `protclass-knn`. Matrix products only rule out pairs that can't matter.
    ///
    /// ```
    /// use protclass_compact::{CompactTree, Table};
    ///
    /// let points = Table::from_vec(2, vec![0.0, 0.0, 20.0, 20.0, 3.0, 4.0])?;
    /// let tree = CompactTree::from_points(points.view())?;
    /// assert_eq!(tree.sets().next().unwrap().diameter(), 5.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_points(points: View<'_, f32>) -> Result<Self, CompactError> {
        build(points)
    }

    /// As [`from_points`](Self::from_points), for coordinates in double precision, within ±1e140.
    pub fn from_points_f64(points: View<'_, f64>) -> Result<Self, CompactError> {
        build(points)
    }
}

trait Coordinate: Scalar + Copy + Into<f64> + PartialOrd + Sync {}
impl Coordinate for f32 {}
impl Coordinate for f64 {}

fn distance<T: Coordinate>(a: &[T], b: &[T]) -> f64 {
    squared_distance(a, b).sqrt()
}

fn build<T: Coordinate>(view: View<'_, T>) -> Result<CompactTree, CompactError> {
    check_count(view.nrows())?;
    let rows: Vec<Cow<[T]>> = (0..view.nrows()).map(|row| row_of(&view, row)).collect();
    let rows: Vec<&[T]> = rows.iter().map(AsRef::as_ref).collect();
    for (row, values) in rows.iter().enumerate() {
        let allowed = |value: T| (-LARGEST..=LARGEST).contains(&value.into());
        if let Some(column) = values.iter().position(|&value| !allowed(value)) {
            return Err(CompactError::Coordinate { row, column, value: values[column].into() });
        }
    }

    // Bounds can't settle ties, so copies of a point would each be measured. Set them aside.
    let mut edges = copies(&rows);
    let mut is_copy = vec![false; rows.len()];
    edges.iter().for_each(|edge| is_copy[edge.b as usize] = true);
    let mut distinct = scrambled(rows.len());
    distinct.retain(|&point| !is_copy[point]);

    let links = linkage::connect(&distinct.iter().map(|&point| rows[point]).collect::<Vec<_>>());
    let renumber = |e: Edge| Edge::new(distinct[e.a as usize], distinct[e.b as usize], e.weight);
    edges.extend(links.into_iter().map(renumber));
    Ok(select_lazily(&Dendrogram::new(rows.len(), &mut edges), &Points { rows, is_copy }))
}

/// An edge to each point that repeats another.
fn copies<T: Coordinate>(rows: &[&[T]]) -> Vec<Edge> {
    let mut sorted: Vec<usize> = (0..rows.len()).collect();
    sorted.sort_unstable_by(|&a, &b| rows[a].partial_cmp(rows[b]).unwrap_or(Ordering::Equal));
    let repeats = sorted.array_windows().filter(|&&[a, b]| rows[a] == rows[b]);
    repeats.map(|&[a, b]| Edge::new(a, b, 0.0)).collect()
}

struct Points<'a, T> {
    rows: Vec<&'a [T]>,
    is_copy: Vec<bool>,
}

impl<T: Coordinate> Distances for Points<'_, T> {
    fn between(&self, a: usize, b: usize) -> f64 {
        distance(self.rows[a], self.rows[b])
    }

    fn longest(&self, new: &[usize], old: &[usize], floor: f64) -> f64 {
        // Copies merge first, so a point and its copies are all new or all old.
        let distinct = |points: &[usize]| -> Vec<&[T]> {
            points.iter().filter(|&&p| !self.is_copy[p]).map(|&p| self.rows[p]).collect()
        };
        diameter::longest(&distinct(new), &distinct(old), floor)
    }
}
