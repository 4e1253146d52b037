use proptest::{collection::vec, prelude::*};
use protclass_compact::{CompactTree, Table};
use protclass_math::{nalgebra::DMatrix, squared_distance};

use crate::naive::*;

/// Enough points to reach the fast paths, of kinds that a matrix product gets wrong.
fn clouds() -> impl Strategy<Value = Table<f64>> {
    (1..20_usize, 1..450_usize, 0..9).prop_flat_map(|(width, rows, kind)| {
        vec(-1.0..1.0_f64, width * rows).prop_map(move |values| {
            let noise = |row: usize, column: usize| values[row * width + column];
            Table::from_fn(rows, width, |row, column| {
                let value = noise(row, column);
                let families = noise(row % 3, column) * 1e4 + noise(row % 7, column) * 1e2;
                match kind {
                    0 => value,
                    1 => (value * 1.5).round(),
                    2 => families + noise(row / 2, column) + value * 1e-2,
                    3 => families + value * 1e-9,
                    4 => value * 10.0_f64.powi(row as i32 % 80 - 45),
                    5 => value * 1e-162,
                    6 => (row + row / 50 * 1000) as f64,
                    7 => value + (row.saturating_sub(200) / 40).pow(6) as f64 * 20.0,
                    _ => noise(row % 90, column),
                }
            })
        })
    })
}

fn distances<T: Copy + Into<f64>>(rows: Vec<&[T]>) -> Table<f64> {
    Table::from_fn(rows.len(), rows.len(), |a, b| squared_distance(rows[a], rows[b]).sqrt())
}

/// The tree of a matrix, which must be the same from each form of it.
fn agreed_tree(matrix: &Table<f64>) -> CompactTree {
    let points = matrix.nrows();
    let edges = complete(points, |a, b| matrix.row(a)[b]);
    let condensed: Vec<f64> = edges.iter().map(|edge| edge.2).collect();
    let by_column = DMatrix::from_row_slice(points, points, matrix.as_slice());
    let tree = CompactTree::from_edges(points, edges).unwrap();
    assert_eq!(CompactTree::from_condensed(&condensed).unwrap(), tree);
    assert_eq!(CompactTree::from_matrix(matrix.view()).unwrap(), tree);
    assert_eq!(CompactTree::from_matrix(by_column.as_view()).unwrap(), tree);
    tree
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn matrices_agree_with_edges(matrix in matrices()) {
        let edges = complete(matrix.nrows(), |a, b| matrix.row(a)[b]);
        prop_assert_eq!(sets_of(&agreed_tree(&matrix)), brute_force(matrix.nrows(), &edges));
    }
}

proptest! {
    #![proptest_config(crate::seeded(90))]

    #[test]
    fn points_agree_with_their_distances(double in clouds(), threads in 1..4_usize) {
        let (rows, width) = (double.nrows(), double.ncols());
        let single = Table::from_fn(rows, width, |row, column| double.row(row)[column] as f32);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;

        let tree = pool.install(|| CompactTree::from_points_f64(double.view()))?;
        prop_assert_eq!(tree, agreed_tree(&distances(double.rows().collect())));
        let tree = pool.install(|| CompactTree::from_points(single.view()))?;
        prop_assert_eq!(tree, CompactTree::from_matrix(distances(single.rows().collect()).view())?);
    }
}

#[test]
fn many_copies_of_few_points_are_not_compared() {
    let points = Table::from_fn(100_000, 2, |row, _| (row % 4).pow(2) as f32);
    let tree = CompactTree::from_points(points.view()).unwrap();
    let sizes: Vec<usize> = tree.sets().map(|set| set.size()).collect();
    assert_eq!(sizes, [75_000, 50_000, 25_000, 25_000, 25_000, 25_000]);
}

#[test]
fn one_point_or_no_coordinates_make_a_bare_root() {
    for (rows, width) in [(1, 3), (50, 0)] {
        let tree = CompactTree::from_points(DMatrix::zeros(rows, width).as_view()).unwrap();
        assert_eq!((tree.sets().len(), tree.root().children().count()), (0, rows));
    }
}
