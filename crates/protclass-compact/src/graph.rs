use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeCompactIndexable};

use crate::{
    CompactError, CompactTree,
    candidates::select,
    error::{check_count, check_distance, check_point},
    kruskal::{Dendrogram, Edge},
    lca::Lca,
};

impl CompactTree {
    /// The tree of a graph on the points `0..points`, from its edges and their weights.
    ///
    /// Only the edges present count towards diameters and separations, and a compact set must be
    /// connected by its own edges. In a disconnected graph each component is therefore a child of
    /// the root, with infinite separation. Direction and loops are ignored, and parallel edges all
    /// count. A weight may be infinite, but not negative or NaN.
    ///
    /// ```
    /// use protclass_compact::CompactTree;
    ///
    /// let tree = CompactTree::from_edges(4, [(0, 1, 1.0), (1, 2, 5.0)])?;
    /// let sets: Vec<_> = tree.sets().map(|set| (set.members(), set.separation())).collect();
    /// assert_eq!(sets, [(&[0, 1, 2][..], f64::INFINITY), (&[0, 1], 5.0)]);
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn from_edges(
        points: usize,
        edges: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Result<Self, CompactError> {
        check_count(points)?;
        let edges = edges.into_iter();
        let mut checked = Vec::with_capacity(edges.size_hint().0);
        for (a, b, weight) in edges {
            check_point(a.max(b), points)?;
            check_distance(a, b, weight)?;
            if a != b {
                checked.push(Edge::new(a, b, weight));
            }
        }
        Ok(build(points, checked))
    }

    /// As [`from_edges`](Self::from_edges), for a petgraph graph. Points are node indices, and
    /// `weight` gives the length of an edge.
    ///
    /// ```
    /// use protclass_compact::{CompactTree, petgraph::graph::UnGraph};
    ///
    /// let graph = UnGraph::<(), f64>::from_edges([(0, 1, 4.0), (1, 2, 1.0)]);
    /// let tree = CompactTree::from_graph(&graph, |edge| *edge.weight())?;
    /// assert_eq!(tree.sets().next().unwrap().members(), [1, 2]);
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn from_graph<G: IntoEdgeReferences + NodeCompactIndexable>(
        graph: G,
        mut weight: impl FnMut(G::EdgeRef) -> f64,
    ) -> Result<Self, CompactError> {
        let edges = graph.edge_references().map(|edge| {
            (graph.to_index(edge.source()), graph.to_index(edge.target()), weight(edge))
        });
        Self::from_edges(graph.node_count(), edges)
    }
}

fn build(points: usize, mut edges: Vec<Edge>) -> CompactTree {
    let dendrogram = Dendrogram::new(points, &mut edges);
    let longest = longest_by_merge(&dendrogram, edges);
    select(&dendrogram, |left: f64, right: f64, candidate| {
        let diameter = left.max(right).max(longest[dendrogram.ranks[candidate.split] as usize]);
        (diameter, diameter)
    })
}

/// For each merge, the longest edge between its two parts.
fn longest_by_merge(dendrogram: &Dendrogram, edges: Vec<Edge>) -> Vec<f64> {
    let lca = Lca::new(dendrogram);
    let mut longest = vec![0.0_f64; dendrogram.places.len()];
    for edge in edges {
        let longest = &mut longest[lca.rank(edge.a, edge.b)];
        *longest = longest.max(edge.weight);
    }
    longest
}
