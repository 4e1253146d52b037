//! Exact single linkage in about one pass over the pairs of points.
//!
//! A draft hierarchy comes from a sample of the points, with each other point hung on its nearest
//! in the sample. A pair can improve the draft only if it is nearer than the height at which the
//! draft joins it, and few are. This is the sampling idea of Karger, Klein and Tarjan (1995).

use protclass_knn::sieve::{BATCH, Keep, Sieve, TILE};
use rayon::prelude::*;

use super::{Coordinate, distance};
use crate::kruskal::{Dendrogram, Edge, Forest};

/// One point in so many is in the sample.
const SAMPLE: usize = 12;
/// Up to this many points, every pair is measured.
const FEW: usize = 32;
/// A task thins its edges out when it has this many for each point.
const MOST_EDGES: usize = 16;

/// Edges with the single-linkage hierarchy of `points`, which must be in no particular order.
pub(super) fn connect<T: Coordinate>(points: &[&[T]]) -> Vec<Edge> {
    if points.len() <= FEW {
        let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        return pairs.map(|(a, b)| Edge::new(a, b, distance(points[a], points[b]))).collect();
    }
    let sample = points.len() / SAMPLE;
    let mut edges = connect(&points[..sample]);
    edges.extend(hang_on_sample(points, sample));
    let draft = Dendrogram::new(points.len(), &mut edges.clone());
    edges.extend(Draft::new(points, &draft).shortcuts());
    Forest::new(points.len(), &mut edges).merges
}

/// An edge from each point after the first `sample` to its nearest among them.
fn hang_on_sample<T: Coordinate>(points: &[&[T]], sample: usize) -> Vec<Edge> {
    let sieve = Sieve::new(&points[..sample]);
    let hang = |(batch, queries): (usize, &[&[T]])| {
        let mut edges = vec![Edge::new(0, 0, f64::INFINITY); queries.len()];
        let mut limits = vec![f64::INFINITY; queries.len()];
        sieve.batch(queries, Keep::Near).scan(0..sample, &mut limits, |pair, limit| {
            let weight = distance(queries[pair.query], points[pair.point]);
            if weight < edges[pair.query].weight {
                edges[pair.query] =
                    Edge::new(sample + batch * BATCH + pair.query, pair.point, weight);
                *limit = weight * weight;
            }
        });
        edges
    };
    points[sample..].par_chunks(BATCH).enumerate().flat_map_iter(hang).collect()
}

/// The points in the draft's order, where the height of a pair is the widest gap between them.
struct Draft<'a, T> {
    order: Vec<usize>,
    points: Vec<&'a [T]>,
    gaps: &'a [f64],
    sieve: Sieve,
}

impl<'a, T: Coordinate> Draft<'a, T> {
    fn new(points: &[&'a [T]], dendrogram: &'a Dendrogram) -> Self {
        let order = dendrogram.order();
        let points: Vec<&[T]> = order.iter().map(|&point| points[point]).collect();
        Self { order, sieve: Sieve::new(&points), points, gaps: &dendrogram.gaps }
    }

    /// The pairs that are nearer than their height, or fewer edges that do as much.
    fn shortcuts(&self) -> Vec<Edge> {
        let count = self.points.len();
        let thin = |mut edges: Vec<Edge>| {
            if edges.len() > MOST_EDGES * count {
                Forest::new(count, &mut edges).merges
            } else {
                edges
            }
        };
        let starts = (0..count).into_par_iter().step_by(BATCH);
        let found = starts.fold(Vec::new, |mut edges, start| {
            self.add_shortcuts(start, &mut edges);
            thin(edges)
        });
        found.reduce(Vec::new, |mut edges, more| {
            edges.extend(more);
            thin(edges)
        })
    }

    /// Adds the shortcuts from the batch of places at `first` to later places.
    fn add_shortcuts(&self, first: usize, edges: &mut Vec<Edge>) {
        let count = self.points.len();
        let queries = &self.points[first..count.min(first + BATCH)];
        let mut batch = self.sieve.batch(queries, Keep::Near);
        let mut consider = |a: usize, b: usize, bound: f64, height: f64| {
            if bound <= height * height {
                let weight = distance(self.points[a], self.points[b]);
                if weight < height {
                    edges.push(Edge::new(self.order[a], self.order[b], weight));
                }
            }
        };

        // The tiles start on a multiple of their size. Before that, heights are kept pair by pair.
        let aligned = count.min((first + queries.len()).next_multiple_of(TILE));
        let heights: Vec<Vec<f64>> =
            (first..first + queries.len()).map(|a| self.widest_so_far(a + 1, aligned)).collect();
        let mut widest: Vec<f64> = heights.iter().map(|row| *row.last().unwrap_or(&0.0)).collect();
        let mut limits: Vec<f64> = widest.iter().map(|gap| gap * gap).collect();
        batch.scan(first..aligned, &mut limits, |pair, _| {
            let a = first + pair.query;
            if pair.point > a {
                consider(a, pair.point, pair.bound, heights[pair.query][pair.point - a - 1]);
            }
        });

        for start in (aligned..count).step_by(TILE) {
            let end = count.min(start + TILE);
            let within = self.widest_so_far(start, end);
            let across = within[within.len() - 1];
            limits
                .iter_mut()
                .zip(&widest)
                .for_each(|(limit, gap)| *limit = gap.max(across).powi(2));
            batch.scan(start..end, &mut limits, |pair, _| {
                let height = widest[pair.query].max(within[pair.point - start]);
                consider(first + pair.query, pair.point, pair.bound, height);
            });
            widest.iter_mut().for_each(|gap| *gap = gap.max(across));
        }
    }

    /// The running maximum of the gaps before the places `start..end`.
    fn widest_so_far(&self, start: usize, end: usize) -> Vec<f64> {
        let mut widest = 0.0;
        let widen = |&gap: &f64| {
            widest = if gap > widest { gap } else { widest };
            widest
        };
        self.gaps[start..end].iter().map(widen).collect()
    }
}
