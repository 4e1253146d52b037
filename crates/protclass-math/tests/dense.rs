//! Products and eigenvectors against their definitions.
#![cfg(feature = "faer")]

use protclass_math::{
    Table,
    dense::{Factor, Product, symmetric_eigen},
};

fn wavy(nrows: usize, ncols: usize) -> Table<f64> {
    Table::from_fn(nrows, ncols, |i, j| ((i * i * 31 + j * 7 + i * j) as f64).sin())
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn products_add_to_the_output_across_tiles() {
    for (m, n, k) in [(0, 3, 2), (3, 2, 0), (1, 1, 1), (400, 7, 9), (5, 401, 33)] {
        let (a, b) = (wavy(m, k), wavy(n, k));
        let (mut product, mut gram) = (vec![1.0; m * n], vec![1.0; m * m]);
        f64::add_product(&mut product, -2.0, (&a).into(), Factor::from(&b).transpose()).unwrap();
        f64::add_gram(&mut gram, (&a).into()).unwrap();
        for (i, row) in a.rows().enumerate() {
            for (j, other) in b.rows().enumerate() {
                assert!((product[i * n + j] - 1.0 + 2.0 * dot(row, other)).abs() < 1e-12);
            }
            for (j, other) in a.rows().enumerate() {
                let added = if j <= i { dot(row, other) } else { 0.0 };
                assert!((gram[i * m + j] - 1.0 - added).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn eigenvectors_satisfy_their_equation_at_any_scale() {
    for (size, scale) in [(0, 1.0), (1, 1.0), (9, 0.0), (40, 1e-30), (150, 1e30)] {
        let lower = wavy(size, size);
        let matrix = Table::from_fn(size, size, |i, j| scale * lower.row(i.max(j))[i.min(j)]);
        let (values, vectors) = symmetric_eigen(&matrix).unwrap();
        assert!(values.is_sorted_by(|a, b| a >= b));
        for (value, vector) in values.iter().zip(vectors.rows()) {
            assert!((dot(vector, vector) - 1.0).abs() < 1e-12);
            for (row, component) in matrix.rows().zip(vector) {
                assert!((dot(row, vector) - value * component).abs() <= 1e-11 * scale);
            }
        }
    }
}

#[test]
fn wrong_shapes_and_values_are_refused() {
    let a = wavy(2, 3);
    assert!(f64::add_product(&mut [0.0; 6], 1.0, (&a).into(), (&a).into()).is_err());
    assert!(f64::add_gram(&mut [0.0; 3], (&a).into()).is_err());
    assert!(symmetric_eigen(&a).is_none());
    assert!(symmetric_eigen(&Table::from_fn(2, 2, |_, _| f64::NAN)).is_none());
}
