use petgraph::visit::{EdgeRef, IntoEdgeReferences, NodeCompactIndexable};

use crate::{
    CompactError, CompactTree,
    candidates::select,
    error::{check_count, check_distance, check_point},
    kruskal::{Dendrogram, Edge, Forest},
    lca::Lca,
    tree::Span,
};

/// One edge in so many goes into the first estimate of the diameters.
const SAMPLE: usize = 61;
/// Edges that go through each step together, so that their cache misses overlap.
const BATCH: usize = 256;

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

/// A sample of the edges rules out nearly all large candidates. After that an edge matters only if
/// it is within a small one that is left, or could lengthen a large one.
fn build(points: usize, mut edges: Vec<Edge>) -> CompactTree {
    let forest = Forest::new(points, &mut edges);
    let taken = forest.merges.len();
    let dendrogram = forest.into_dendrogram();
    let mut diameters = Diameters::new(&dendrogram, taken);
    diameters.charge(edges.iter().step_by(SAMPLE));

    let (groups, floor) = outline(&dendrogram, &diameters.select());
    let group = |point: u32| groups[point as usize];
    diameters.charge(edges.iter().filter(|e| e.weight > floor || group(e.a) == group(e.b)));
    drop(edges);
    CompactTree::arrange(&dendrogram, diameters.select())
}

/// A number for each point, shared by all points of any span with at most half of them; and the
/// least diameter of the larger spans. Numbers are short so as to stay in cache, and may recur.
fn outline(dendrogram: &Dendrogram, spans: &[Span]) -> (Vec<u8>, f64) {
    let points = dendrogram.places.len();
    let mut groups: Vec<u8> = (0..points).map(|place| place as u8).collect();
    let (mut floor, mut filled) = (f64::INFINITY, points as u32);
    for span in spans.iter().rev() {
        if span.places().len() > points / 2 {
            floor = span.diameter;
        } else if span.end <= filled {
            groups[span.places()].fill(span.start as u8);
            filled = span.start;
        }
    }
    (dendrogram.places.iter().map(|&place| groups[place as usize]).collect(), floor)
}

/// The diameters of the merges, as far as the edges charged so far show them.
struct Diameters<'a> {
    dendrogram: &'a Dendrogram,
    lca: Lca,
    /// The longest edge between the two parts of the merge just before each place.
    longest: Vec<f64>,
}

impl<'a> Diameters<'a> {
    /// Starts from the edges that made the first `taken` merges. The others had none.
    fn new(dendrogram: &'a Dendrogram, taken: usize) -> Self {
        let mut longest = dendrogram.gaps.clone();
        dendrogram.splits[taken..].iter().for_each(|&split| longest[split as usize] = 0.0);
        Self { dendrogram, lca: Lca::new(dendrogram), longest }
    }

    fn charge<'e>(&mut self, edges: impl Iterator<Item = &'e Edge>) {
        let Dendrogram { places, splits, .. } = self.dendrogram;
        let mut edges = edges.filter(|edge| edge.a != edge.b).copied().peekable();
        while edges.peek().is_some() {
            let batch: Vec<Edge> = edges.by_ref().take(BATCH).collect();
            let ends = batch.iter().map(|edge| [places[edge.a as usize], places[edge.b as usize]]);
            let ends: Vec<[u32; 2]> = ends.collect();
            let ranks: Vec<usize> = ends.iter().map(|&[a, b]| self.lca.rank(a, b)).collect();
            for (edge, rank) in batch.iter().zip(ranks) {
                let longest = &mut self.longest[splits[rank] as usize];
                *longest = longest.max(edge.weight);
            }
        }
    }

    fn select(&self) -> Vec<Span> {
        select(self.dendrogram, |left: f64, right: f64, candidate| {
            let diameter = left.max(right).max(self.longest[candidate.split]);
            (diameter, diameter)
        })
    }
}
