//! The compact-set tree beside its peers, which are also Rust.

use protclass::compact::CompactTree;
use protclass_benches::{baselines, inputs};
use serde_json::{Value, json};

use crate::{fastest, timed};

/// Every set's separation is the weight of an edge in the minimum spanning tree.
fn agrees(tree: &CompactTree, peers: [&[f64]; 2]) -> bool {
    let in_tree =
        |separation: f64| peers[0].binary_search_by(|weight| weight.total_cmp(&separation)).is_ok();
    peers[0] == peers[1]
        && tree
            .sets()
            .map(|set| set.separation())
            .filter(|separation| separation.is_finite())
            .all(in_tree)
}

pub(crate) fn matrix(points: usize) -> anyhow::Result<Value> {
    let matrix = inputs::matrix(&inputs::points(points, 70, 1));
    let condensed = inputs::condensed(&matrix);
    let (tree, ours) = fastest(|| CompactTree::from_condensed(&condensed));
    // kodama may overwrite its input, and the copy is not charged to it.
    let runs = [(); 3].map(|()| {
        let mut copy = condensed.clone();
        timed(|| baselines::kodama_single(points, &mut copy))
    });
    let kodama = runs.iter().map(|run| run.1).fold(f64::INFINITY, f64::min);
    let graph = inputs::graph(points, &inputs::complete_edges(&matrix));
    let (weights, petgraph) = fastest(|| baselines::petgraph_kruskal(&graph));
    Ok(
        json!({ "ours": ours, "kodama": kodama, "petgraph": petgraph, "agree": agrees(&tree?, [&weights, &runs[0].0]) }),
    )
}

pub(crate) fn edges(points: usize, count: usize) -> anyhow::Result<Value> {
    let edges = inputs::random_edges(points, count, 1);
    let (tree, ours) = fastest(|| CompactTree::from_edges(points, edges.iter().copied()));
    let (sorted, sort) = fastest(|| baselines::sort_and_union(points, &edges));
    let graph = inputs::graph(points, &edges);
    let (weights, petgraph) = fastest(|| baselines::petgraph_kruskal(&graph));
    Ok(
        json!({ "ours": ours, "sort": sort, "petgraph": petgraph, "agree": agrees(&tree?, [&weights, &sorted]) }),
    )
}
