//! The single-precision and iterative methods against the exact one.

use protclass_ca::{CaError, CaParams, Table};
use protclass_math::dense::{Factor, Product};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{all_axes, assert_close};

/// A table with `rank` axes of falling inertia, and an empty last column.
fn decaying(nrows: usize, ncols: usize, rank: usize) -> Table<f32> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let left = Table::from_fn(nrows, rank, |_, k| random.random_range(-1.0..1.0) / (k + 2) as f32);
    let right = Table::from_fn(rank, ncols, |_, j| {
        if j + 1 < ncols { random.random_range(-1.0..1.0) } else { 0.0 }
    });
    let mut table = Table::from_fn(nrows, ncols, |_, j| if j + 1 < ncols { 4.0 } else { 0.0 });
    f32::add_product(table.as_mut_slice(), 1.0, Factor::from(&left), Factor::from(&right)).unwrap();
    table
}

#[test]
fn every_method_agrees_with_the_exact_one() {
    for (nrows, ncols) in [(300, 700), (700, 300), (620, 650), (1210, 1230)] {
        let table = decaying(nrows, ncols, 200);
        let fast = CaParams::default().fit(table.view()).unwrap();
        let exact = CaParams::default().with_tolerance(0.0).fit(table.view()).unwrap();
        assert!(fast.explained_inertia() > 0.95);
        assert_close(&[fast.total_inertia() / exact.total_inertia()], &[1.0], 1e-6);
        assert_close(fast.eigenvalues(), exact.eigenvalues(), 1e-5 * exact.eigenvalues()[0]);
        let (fast, exact) = (fast.column_coordinates(), exact.column_coordinates());
        for (fast, exact) in fast.rows().zip(exact.rows()) {
            assert_close(&fast[..5], &exact[..5], 1e-5);
        }
    }
}

#[test]
fn iteration_stops_at_the_rank() {
    for size in [620, 1210] {
        assert_eq!(all_axes().fit(decaying(size, size, 3).view()).unwrap().axes(), 3);
        let flat = Table::from_fn(size, size, |i, j| (i + 1) as f32 * (j as f32).sqrt());
        assert_eq!(all_axes().fit(flat.view()), Err(CaError::NoInertia));
    }
}

#[test]
fn iteration_finds_an_eigenvalue_repeated_more_often_than_a_block_is_wide() {
    for size in [620, 1210] {
        let groups = Table::from_fn(size, size, |i, j| f32::from(i % 101 == j % 101));
        assert_close(all_axes().fit(groups.view()).unwrap().eigenvalues(), &[1.0; 100], 1e-4);
    }
}

#[test]
fn bits_depend_on_neither_threads_nor_batch_nor_unchosen_rows() {
    for size in [100, 620, 1210] {
        let table = decaying(size + 50, size + 9, 100);
        let rows = Vec::from_iter(50..size + 50);
        let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let params = CaParams::default();
        let ca = pool(1).install(|| params.fit(table.select(&rows).view())).unwrap();
        assert!(ca == pool(3).install(|| params.fit_rows(table.view(), &rows)).unwrap());

        let points = pool(3).install(|| ca.project(table.view())).unwrap();
        for row in [0, 31, size + 49] {
            assert_eq!(ca.project(table.select(&[row]).view()).unwrap().row(0), points.row(row));
        }
    }
}
