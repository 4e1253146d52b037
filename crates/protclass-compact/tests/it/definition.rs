use petgraph::{algo::min_spanning_tree, data::Element, graph::UnGraph};
use proptest::prelude::*;
use protclass_compact::CompactTree;

use crate::naive::*;

fn as_petgraph(points: usize, edges: &[Edge]) -> UnGraph<(), f64, usize> {
    let mut graph = UnGraph::default();
    let nodes: Vec<_> = (0..points).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.iter().map(|&(a, b, weight)| (nodes[a], nodes[b], weight)));
    graph
}

/// A graph, its edges in another order, and new numbers for its points.
fn shuffled() -> impl Strategy<Value = (Vec<Edge>, Vec<Edge>, Vec<usize>)> {
    graphs().prop_flat_map(|(points, edges)| {
        let numbers = Just((0..points).collect::<Vec<_>>()).prop_shuffle();
        (Just(edges.clone()), Just(edges).prop_shuffle(), numbers)
    })
}

proptest! {
    #![proptest_config(crate::seeded(600))]

    #[test]
    fn sets_equal_a_search_of_all_subsets((points, edges) in graphs()) {
        let tree = CompactTree::from_edges(points, edges.clone())?;
        prop_assert_eq!(sets_of(&tree), brute_force(points, &edges));
        for set in (0..points).filter_map(|point| tree.leaf(point)).chain([tree.root()]) {
            prop_assert_eq!((set.diameter(), set.separation()), measure(set.members(), &edges));
        }
    }

    #[test]
    fn sets_nest((points, edges) in graphs()) {
        let tree = CompactTree::from_edges(points, edges)?;
        prop_assert_eq!(sorted(tree.root().members().to_vec()), (0..points).collect::<Vec<_>>());
        for (id, set) in [tree.root()].into_iter().chain(tree.sets()).enumerate() {
            prop_assert_eq!(set.id(), id);
            prop_assert!(set.children().all(|child| child.parent() == Some(set)));
            prop_assert!(set.children().map(|child| child.members()[0]).is_sorted());
            prop_assert!(set.children().flat_map(|child| child.members()).eq(set.members()));
            for point in 0..=points {
                let inside = set.members().contains(&point);
                prop_assert_eq!(set.contains(point), inside);
                prop_assert_eq!(tree.ancestors(point).any(|above| above == set), inside);
            }
        }
    }

    #[test]
    fn each_set_is_connected_in_a_minimum_spanning_tree((points, edges) in graphs()) {
        let graph = as_petgraph(points, &edges);
        let tree = CompactTree::from_graph(&graph, |edge| *edge.weight())?;
        prop_assert_eq!(&tree, &CompactTree::from_edges(points, edges)?);
        let spanning: Vec<Edge> = min_spanning_tree(&graph)
            .filter_map(|element| match element {
                Element::Edge { source, target, weight } => Some((source, target, weight)),
                Element::Node { .. } => None,
            })
            .collect();
        prop_assert!(tree.sets().all(|set| is_connected(set.members(), &spanning)));
    }

    #[test]
    fn order_and_scale_change_nothing((edges, reordered, numbers) in shuffled()) {
        let tree = CompactTree::from_edges(numbers.len(), edges)?;
        prop_assert_eq!(&tree, &CompactTree::from_edges(numbers.len(), reordered.clone())?);

        let rise = |weight: f64| weight.powi(3) + 2.0;
        let mapped = reordered.iter().map(|&(a, b, weight)| (numbers[b], numbers[a], rise(weight)));
        let expected = sets_of(&tree).into_iter().map(|(members, diameter, separation)| {
            (sorted(members.iter().map(|&point| numbers[point])), rise(diameter), rise(separation))
        });
        let mapped = CompactTree::from_edges(numbers.len(), mapped)?;
        prop_assert_eq!(sets_of(&mapped), in_order(expected.collect()));
    }
}

/// Hundreds of points, with more and lighter edges between those of like numbers.
fn sparse_graphs() -> impl Strategy<Value = Vec<Edge>> {
    let edge =
        (0..384_usize, 0..128_usize, 0..7_u32, 0..40_u32).prop_map(|(a, flip, shift, noise)| {
            (a, a ^ (flip >> shift), f64::from(20 * (flip >> shift).count_ones().min(2) + noise))
        });
    proptest::collection::vec(edge, 300..1500)
}

proptest! {
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn larger_graphs_keep_the_merges_that_are_compact(mut edges in sparse_graphs()) {
        let tree = CompactTree::from_edges(384, edges.clone())?;
        edges.sort_by(|a, b| a.2.total_cmp(&b.2));
        let mut parts = petgraph::unionfind::UnionFind::new(384);
        let mut expected = Vec::new();
        for &(a, b, _) in &edges {
            if parts.union(a, b) {
                let members: Vec<usize> = (0..384).filter(|&p| parts.equiv(a, p)).collect();
                let (diameter, separation) = measure(&members, &edges);
                expected.extend((diameter < separation).then_some((members, diameter, separation)));
            }
        }
        prop_assert_eq!(sets_of(&tree), in_order(expected));
    }
}

/// The shape of the example in Chang et al. (2013): {2, 3} is a merge, but is not compact.
#[test]
fn a_merge_that_ties_with_its_separation_fails() {
    let near = [(0, 5, 1.0), (0, 1, 3.0), (1, 5, 4.0), (2, 3, 2.0), (3, 4, 2.0), (2, 4, 5.0)];
    let distance = |a, b| near.iter().find(|e| (e.0, e.1) == (a, b)).map_or(9.0, |edge| edge.2);
    let tree = CompactTree::from_edges(6, complete(6, distance)).unwrap();
    let expected = [(vec![0, 1, 5], 4.0, 9.0), (vec![0, 5], 1.0, 3.0), (vec![2, 3, 4], 5.0, 9.0)];
    assert_eq!(sets_of(&tree), expected);
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let points = 100_000;
    let tree = CompactTree::from_edges(points, (1..points).map(|p| (p - 1, p, p as f64))).unwrap();
    assert_eq!(tree.sets().len(), points - 2);
    assert_eq!(tree.ancestors(0).count(), points - 1);
    assert_eq!(tree.to_newick(&vec!["x"; points]).unwrap().matches('(').count(), points - 1);

    let distances: Vec<f64> = (0..points).map(|point| point as f64 + 0.5).collect();
    assert_eq!(tree.sets_joined_from_distances(&distances).unwrap().len(), points - 1);
    assert_eq!(
        serde_json::from_str::<CompactTree>(&serde_json::to_string(&tree).unwrap()).unwrap(),
        tree
    );
}
