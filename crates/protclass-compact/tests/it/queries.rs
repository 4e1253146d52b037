use proptest::prelude::*;
use protclass_compact::{CompactError, CompactSet, CompactTree, Table};

use crate::naive::*;

fn members(sets: Vec<CompactSet<'_>>) -> Vec<Vec<usize>> {
    sets.iter().map(|set| sorted(set.members().to_vec())).collect()
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn joined_sets_are_those_of_a_rebuilt_tree(matrix in matrices()) {
        let query = matrix.nrows() - 1;
        prop_assume!(query > 0);
        let rebuilt = CompactTree::from_matrix(matrix.view())?;
        let mut expected = members(rebuilt.ancestors(query).collect());
        expected.pop();
        expected.iter_mut().for_each(|set| set.retain(|&point| point != query));

        let references = Table::from_fn(query, query, |a, b| matrix.row(a)[b]);
        let tree = CompactTree::from_matrix(references.view())?;
        let distances = &matrix.row(query)[..query];
        prop_assert_eq!(&members(tree.sets_joined_from_distances(distances)?), &expected);

        let mut neighbours: Vec<(usize, f64)> = distances.iter().copied().enumerate().collect();
        neighbours.sort_by(|a, b| a.1.total_cmp(&b.1));
        let needed = tree.neighbours_needed(neighbours[0].0, neighbours[0].1);
        prop_assert_eq!(&members(tree.sets_joined(neighbours[..needed].to_vec())?), &expected);
        let error = CompactError::TooFewNeighbours { needed, found: needed - 1 };
        prop_assert_eq!(tree.sets_joined(neighbours[..needed - 1].to_vec()), Err(error));
    }

    /// The last neighbour asked for can always change the answer.
    #[test]
    fn no_fewer_neighbours_would_do(matrix in matrices(), distance in (0..6).prop_map(f64::from)) {
        let tree = CompactTree::from_matrix(matrix.view())?;
        let needed = tree.neighbours_needed(0, distance);
        if needed > 1 {
            // Point 0 is first in each of its sets, and all of them start the root's members.
            let order = tree.root().members();
            let joined = |last: f64| {
                let distances = std::iter::repeat_n(distance, needed - 1).chain([last]);
                tree.sets_joined(order.iter().copied().zip(distances)).unwrap()
            };
            prop_assert_ne!(joined(distance), joined(f64::INFINITY));
        }
    }
}
