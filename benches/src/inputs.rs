//! Seeded inputs, in the forms that each peer takes.

use petgraph::graph::UnGraph;
use protclass_math::{Table, squared_distance};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Two points and the weight between them.
pub type Edge = (usize, usize, f64);

/// Points like those of a correspondence analysis of proteins: families of very unequal size and
/// spread, on axes of falling variance.
pub fn points(count: usize, dimensions: usize, seed: u64) -> Table<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let noise = |rng: &mut ChaCha8Rng, axis: usize| {
        (rng.random::<f32>() - rng.random::<f32>()) / (1.0 + axis as f32).sqrt()
    };
    let families = count.div_ceil(4);
    let centres = Table::from_fn(families, dimensions, |_, axis| noise(&mut rng, axis));
    let mut points = Table::zeros(count, dimensions);
    for row in 0..count {
        let family = (rng.random::<f64>().powi(3) * families as f64) as usize;
        let spread = (1 + family % 8) as f32 / 8.0;
        for (axis, value) in points.row_mut(row).iter_mut().enumerate() {
            *value = centres.row(family)[axis] + spread * noise(&mut rng, axis);
        }
    }
    points
}

/// The square matrix of Euclidean distances.
pub fn matrix(points: &Table<f32>) -> Table<f64> {
    let count = points.nrows();
    Table::from_fn(count, count, |a, b| squared_distance(points.row(a), points.row(b)).sqrt())
}

/// The part of a matrix above its diagonal, row after row.
pub fn condensed(matrix: &Table<f64>) -> Vec<f64> {
    matrix.rows().enumerate().flat_map(|(a, row)| &row[a + 1..]).copied().collect()
}

/// The edges of the complete graph that a matrix describes.
pub fn complete_edges(matrix: &Table<f64>) -> Vec<Edge> {
    let pairs = (0..matrix.nrows()).flat_map(|a| (a + 1..matrix.ncols()).map(move |b| (a, b)));
    pairs.map(|(a, b)| (a, b, matrix.row(a)[b])).collect()
}

/// Edges with uniformly random ends and weights.
pub fn random_edges(points: usize, count: usize, seed: u64) -> Vec<Edge> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let edge = |_| (rng.random_range(0..points), rng.random_range(0..points), rng.random());
    (0..count).map(edge).collect()
}

/// Edges as a petgraph graph.
pub fn graph(points: usize, edges: &[Edge]) -> UnGraph<(), f64> {
    let mut graph = UnGraph::with_capacity(points, edges.len());
    let nodes: Vec<_> = (0..points).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.iter().map(|&(a, b, weight)| (nodes[a], nodes[b], weight)));
    graph
}
