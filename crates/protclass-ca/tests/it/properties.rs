use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use protclass_ca::{CaParams, Table};
use protclass_math::{nalgebra::DMatrix, squared_distance};

use crate::{all_axes, assert_close};

/// Wide and tall tables, with zeros but no empty row or column.
fn tables() -> impl Strategy<Value = Table<f64>> {
    (3..12_usize, 3..12_usize).prop_flat_map(|(n, m)| {
        vec(-10.0..40.0_f64, n * m).prop_map(move |cells| {
            let least = |i, j| if j == i % m || i == j % n { 41.0 } else { 0.0 };
            Table::from_fn(n, m, |i, j| cells[i * m + j].max(0.0) + least(i, j))
        })
    })
}

fn profile(row: &[f64]) -> Vec<f64> {
    row.iter().map(|cell| cell / row.iter().sum::<f64>()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn fitted_rows_project_onto_their_singular_vectors(table in tables()) {
        let p = table.view() / table.view().sum();
        let (r, c) = (p.column_sum(), p.row_sum());
        let residual = |i, j| (p[(i, j)] - r[i] * c[j]) / f64::sqrt(r[i] * c[j]);
        let residuals = DMatrix::from_fn(p.nrows(), p.ncols(), residual);

        let ca = all_axes().fit(table.view()).unwrap();
        prop_assert_eq!(ca.axes(), p.nrows().min(p.ncols()) - 1);
        assert_close(&[ca.total_inertia()], &[residuals.norm_squared()], 1e-12);
        let (rows, columns) = (ca.project(table.view()).unwrap(), ca.column_coordinates());
        let sigma = |k: usize| ca.eigenvalues()[k].sqrt();
        let u = DMatrix::from_fn(p.nrows(), ca.axes(), |i, k| rows.row(i)[k] * r[i].sqrt() / sigma(k));
        let v = DMatrix::from_fn(p.ncols(), ca.axes(), |j, k| columns.row(j)[k] * c[j].sqrt() / sigma(k));
        let sigmas = DMatrix::from_fn(ca.axes(), ca.axes(), |k, l| f64::from(k == l) * sigma(k));
        prop_assert!(u.tr_mul(&u).is_identity(1e-8) && v.tr_mul(&v).is_identity(1e-8));
        assert_close((u * sigmas * v.transpose()).as_slice(), residuals.as_slice(), 1e-10);
    }

    #[test]
    fn the_transition_formulas_hold(table in tables()) {
        let ca = CaParams::default().fit(table.view()).unwrap();
        let (rows, columns) = (ca.project(table.view()).unwrap(), ca.column_coordinates());
        let transposed = Table::from(table.view().transpose().as_view());
        for (cells, own, other) in [(&table, &rows, &columns), (&transposed, &columns, &rows)] {
            for (cells, point) in cells.rows().zip(own.rows()) {
                let mean = |axis: usize| -> f64 {
                    profile(cells).iter().zip(other.rows()).map(|(w, point)| w * point[axis]).sum()
                };
                let stretched = ca.eigenvalues().iter().enumerate().map(|(k, v)| mean(k) / v.sqrt());
                assert_close(point, &Vec::from_iter(stretched), 1e-10);
            }
        }
    }

    #[test]
    fn all_axes_keep_chi_square_distances(table in tables()) {
        let ca = all_axes().fit(table.view()).unwrap();
        let points = ca.project(table.view()).unwrap();
        for a in 0..table.nrows() {
            for b in 0..a {
                let (x, y) = (profile(table.row(a)), profile(table.row(b)));
                let terms = ca.column_masses().iter().enumerate();
                let expected = terms.map(|(j, mass)| (x[j] - y[j]).powi(2) / mass).sum();
                assert_close(&[squared_distance(points.row(a), points.row(b))], &[expected], 1e-9);
            }
        }
    }

    #[test]
    fn splitting_a_row_into_proportional_ones_changes_nothing(table in tables(), share in 0.1..0.9) {
        let n = table.nrows();
        let weight = |i| if i == 0 { share } else if i == n { 1.0 - share } else { 1.0 };
        let split = Table::from_fn(n + 1, table.ncols(), |i, j| weight(i) * table.row(i % n)[j]);
        let (a, b) = (all_axes().fit(table.view()).unwrap(), all_axes().fit(split.view()).unwrap());
        assert_close(a.eigenvalues(), b.eigenvalues(), 1e-12);
        assert_close(a.column_coordinates().as_slice(), b.column_coordinates().as_slice(), 1e-8);
    }

    #[test]
    fn the_fewest_axes_that_explain_enough_are_kept(table in tables(), inertia in 0.05..0.99) {
        let ca = CaParams::default().with_inertia(inertia).fit(table.view()).unwrap();
        let last = ca.eigenvalues()[ca.axes() - 1] / ca.total_inertia();
        prop_assert!(ca.explained_inertia() > inertia && ca.explained_inertia() - last <= inertia);
    }

    #[test]
    fn pulls_sum_to_the_position_along_the_direction(table in tables()) {
        let ca = CaParams::default().fit(table.view()).unwrap();
        let points = ca.project(table.view()).unwrap();
        let pulls = ca.pulls(table.row(0), points.row(1), usize::MAX).unwrap();
        let expected = points.view().row(0).dot(&points.view().row(1).normalize());
        assert_close(&[pulls.iter().map(|pull| pull.score).sum()], &[expected], 1e-10);
    }
}

#[test]
fn planted_columns_are_their_groups_signatures() {
    let noise = |i: usize, j: usize| ((i * 131 + j * j * 17) % 7) as f64;
    let table =
        Table::from_fn(30, 40, |i, j| 20.0 + noise(i, j) + f64::from(j / 2 == i % 3) * 15.0);
    let ca = CaParams::default().fit(table.view()).unwrap();
    let points = ca.project(table.view()).unwrap();
    for group in 0..3 {
        let centroid = points.select(&Vec::from_iter((group..30).step_by(3))).view().row_mean();
        let best = ca.signatures(centroid.as_slice(), 2).unwrap();
        assert_eq!(Vec::from_iter(best.iter().map(|best| best.column / 2)), [group; 2]);
        let along = ca.column_coordinates().view().row(best[0].column).dot(&centroid.normalize());
        assert_close(&[best[0].score], &[along], 1e-12);
    }
}
