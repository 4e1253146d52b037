//! Minimum spanning trees, which are only the first step towards compact sets. Each function
//! returns the tree's weights from light to heavy, so that their answers can be compared.

use petgraph::{algo::min_spanning_tree, data::Element, graph::UnGraph, unionfind::UnionFind};

use crate::inputs::Edge;

/// petgraph's Kruskal.
pub fn petgraph_kruskal(graph: &UnGraph<(), f64>) -> Vec<f64> {
    let weight = |element| match element {
        Element::Edge { weight, .. } => Some(weight),
        Element::Node { .. } => None,
    };
    min_spanning_tree(graph).filter_map(weight).collect()
}

/// Kruskal as one would write it for speed: sort a compact copy of the edges by the bits of their
/// weights, which must not be negative, and stop once the tree is whole.
pub fn sort_and_union(points: usize, edges: &[Edge]) -> Vec<f64> {
    let mut sorted: Vec<_> = edges.iter().map(|&(a, b, w)| (a as u32, b as u32, w)).collect();
    sorted.sort_unstable_by_key(|edge| edge.2.to_bits());
    let mut parts = UnionFind::new(points);
    let taken = sorted.into_iter().filter(|&(a, b, _)| parts.union(a, b));
    taken.take(points.saturating_sub(1)).map(|edge| edge.2).collect()
}

/// kodama's single linkage of a condensed matrix, which it is free to overwrite.
pub fn kodama_single(points: usize, condensed: &mut [f64]) -> Vec<f64> {
    let dendrogram = kodama::linkage(condensed, points, kodama::Method::Single);
    dendrogram.steps().iter().map(|step| step.dissimilarity).collect()
}

#[cfg(test)]
mod tests {
    use protclass_compact::CompactTree;

    use super::*;
    use crate::inputs;

    #[test]
    fn the_baselines_agree_and_hold_every_separation() {
        let points = inputs::points(200, 10, 1);
        let matrix = inputs::matrix(&points);
        let edges = inputs::complete_edges(&matrix);
        let weights = sort_and_union(200, &edges);
        assert_eq!(petgraph_kruskal(&inputs::graph(200, &edges)), weights);
        assert_eq!(kodama_single(200, &mut inputs::condensed(&matrix)), weights);

        let tree = CompactTree::from_points(points.view()).unwrap();
        assert!(tree.sets().len() > 10);
        assert!(tree.sets().all(|set| weights.contains(&set.separation())));
    }
}
