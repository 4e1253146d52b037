//! Small inputs, and answers for them that are plainly right.

use proptest::{collection::vec, prelude::*};
use protclass_compact::{CompactTree, Table};

pub(crate) type Edge = (usize, usize, f64);
/// Sorted members, diameter and separation.
pub(crate) type Set = (Vec<usize>, f64, f64);

pub(crate) fn sorted(members: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut members: Vec<usize> = members.into_iter().collect();
    members.sort_unstable();
    members
}

pub(crate) fn sets_of(tree: &CompactTree) -> Vec<Set> {
    let sets = tree.sets().map(|s| (sorted(s.members().to_vec()), s.diameter(), s.separation()));
    in_order(sets.collect())
}

pub(crate) fn in_order(mut sets: Vec<Set>) -> Vec<Set> {
    sets.sort_by(|a, b| a.0.cmp(&b.0));
    sets
}

/// The diameter and the separation of `members`.
pub(crate) fn measure(members: &[usize], edges: &[Edge]) -> (f64, f64) {
    let (mut diameter, mut separation) = (0.0_f64, f64::INFINITY);
    for &(a, b, weight) in edges.iter().filter(|edge| edge.0 != edge.1) {
        match (members.contains(&a), members.contains(&b)) {
            (true, true) => diameter = diameter.max(weight),
            (false, false) => {}
            _ => separation = separation.min(weight),
        }
    }
    (diameter, separation)
}

pub(crate) fn is_connected(members: &[usize], edges: &[Edge]) -> bool {
    let mut reached = vec![members[0]];
    let both_ways = || edges.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]);
    while let Some((_, next)) = both_ways()
        .find(|(a, b)| reached.contains(a) && !reached.contains(b) && members.contains(b))
    {
        reached.push(next);
    }
    reached.len() == members.len()
}

/// Tries every subset.
pub(crate) fn brute_force(points: usize, edges: &[Edge]) -> Vec<Set> {
    let compact = |mask: usize| {
        let members: Vec<usize> = (0..points).filter(|point| mask >> point & 1 == 1).collect();
        let (diameter, separation) = measure(&members, edges);
        (members.len() > 1 && diameter < separation && is_connected(&members, edges))
            .then_some((members, diameter, separation))
    };
    in_order((1..(1 << points) - 1).filter_map(compact).collect())
}

/// Every pair, in the order of a condensed matrix.
pub(crate) fn complete(points: usize, distance: impl Fn(usize, usize) -> f64) -> Vec<Edge> {
    let pairs = (0..points).flat_map(|a| (a + 1..points).map(move |b| (a, b)));
    pairs.map(|(a, b)| (a, b, distance(a, b))).collect()
}

/// A few distinct weights, so that ties and zeros are common.
fn weight() -> impl Strategy<Value = f64> {
    prop_oneof![20 => (0..6).prop_map(f64::from), 1 => Just(f64::INFINITY), 1 => Just(-0.0)]
}

/// Distance matrices: arbitrary ones, and those of points on a grid with duplicates.
pub(crate) fn matrices() -> impl Strategy<Value = Table<f64>> {
    let arbitrary = (1..10_usize, vec(weight(), 81)).prop_map(|(points, weights)| {
        let distance = |a: usize, b: usize| weights[a.min(b) * 9 + a.max(b)];
        Table::from_fn(points, points, |a, b| if a == b { 0.0 } else { distance(a, b) })
    });
    let grid = vec((0..5, 0..3), 1..10).prop_map(|at: Vec<(i32, i32)>| {
        let distance = |a: usize, b: usize| {
            (at[a].0.pow(2) - at[b].0.pow(2)).abs() + (at[a].1 - at[b].1).abs()
        };
        Table::from_fn(at.len(), at.len(), |a, b| distance(a, b).into())
    });
    prop_oneof![arbitrary, grid]
}

/// Complete graphs, and sparse ones with loops, parallel edges and several components.
pub(crate) fn graphs() -> impl Strategy<Value = (usize, Vec<Edge>)> {
    let dense = matrices().prop_map(|m| (m.nrows(), complete(m.nrows(), |a, b| m.row(a)[b])));
    let sparse = (1..10_usize).prop_flat_map(|n| (Just(n), vec((0..n, 0..n, weight()), 0..2 * n)));
    prop_oneof![dense, sparse]
}
