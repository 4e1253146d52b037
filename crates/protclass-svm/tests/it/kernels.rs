use protclass_math::nalgebra::DMatrix;
use protclass_svm::{Counts, Example, KernelParams, Samples, Table, Term, gram_matrices};
use rand::RngExt;

use crate::{all, dense, on_threads, rng};

/// Some rows are empty, and with `extremes` some need each of the wider kinds of arithmetic.
fn random_counts(len: usize, columns: u32, extremes: bool) -> Counts {
    let mut rng = rng(columns.into());
    let row = |row: usize| {
        let largest = if extremes && row % 100 > 95 { 10_u32.pow(row as u32 % 4 + 2) } else { 4 };
        let pairs = 0..rng.random_range(0..30);
        pairs.map(|_| (rng.random_range(0..columns), rng.random_range(1..largest))).collect()
    };
    Counts::from_rows(columns as usize, (0..len).map(row).collect::<Vec<Vec<_>>>()).unwrap()
}

fn unit_rows(counts: &Counts) -> Vec<Vec<f64>> {
    let unit = |row: Vec<u32>| {
        let length = row.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt().max(1.0);
        row.iter().map(|&x| f64::from(x) / length).collect()
    };
    (0..counts.nrows()).map(|row| unit(counts.dense_row(row))).collect()
}

fn naive(rows: &[Vec<f64>], term: Term, training: usize) -> DMatrix<f64> {
    let sums = |f: fn(f64, f64) -> f64| {
        let sum = |i: usize, j: usize| rows[i].iter().zip(&rows[j]).map(|(&a, &b)| f(a, b)).sum();
        DMatrix::<f64>::from_fn(rows.len(), rows.len(), sum)
    };
    let Some(factor) = term.gamma_factor else { return sums(|a, b| a * b) * term.weight };
    let distances = sums(|a, b| (a - b) * (a - b));
    let gamma = factor / distances.view((0, 0), (training, training)).mean();
    distances.map(|distance| term.weight * (-gamma * distance).exp())
}

/// Two views of counts and two dense ones, the first of them far from the origin.
fn mixed(len: usize) -> (Samples, [Vec<Vec<f64>>; 4]) {
    let mut rng = rng(7);
    let counts = [random_counts(len, 5, true), random_counts(len, 90, true)];
    let tables = [1e4, 0.0].map(|at| Table::from_fn(len, 6, |_, _| at + rng.random::<f32>()));
    let samples = Samples::default().with_counts(counts.clone()).unwrap();
    let samples = tables.iter().fold(samples, |s, table| s.with_dense(table.view()).unwrap());
    let [a, b] = counts.each_ref().map(unit_rows);
    let [c, d] = tables.map(|t| t.rows().map(|r| r.iter().map(|&x| x.into()).collect()).collect());
    (samples, [a, b, c, d])
}

#[test]
fn kernels_match_naive_ones_and_are_symmetric_and_positive() {
    let (gaussian, linear) = (Term::gaussian(), Term::linear());
    let cases = [
        (1, 1, [gaussian, linear, gaussian.with_weight(0.0), linear]),
        (65, 1, [linear, linear, gaussian, gaussian.with_weight(0.0)]),
        (300, 2, [gaussian, gaussian.with_gamma_factor(3.0), gaussian, linear.with_weight(0.1)]),
    ];
    for (len, power, terms) in cases {
        let (samples, views) = mixed(len);
        let training = len - len / 3;
        let params = KernelParams::default().with_terms(terms).with_power(power);
        let kernel = params.fit(&samples, &all(training)).unwrap();
        let gram = kernel.gram(&samples, &|_| ()).unwrap();
        let values = kernel.prepare(&samples).unwrap().values(&samples).unwrap();
        let found = DMatrix::from_fn(len, len, |i, j| f64::from(values.row(i)[j]));
        assert_eq!(found, DMatrix::from_fn(len, len, |i, j| f64::from(gram.get(i, j))));
        assert!(found.symmetric_eigenvalues().min() > -1e-4);
        if len > 1 {
            let sum: DMatrix<f64> = (0..4).map(|v| naive(&views[v], terms[v], training)).sum();
            assert!((sum.map(|value| value.powi(power as i32)) - found).amax() < 2e-5);
        }
    }
}

#[test]
fn values_depend_on_neither_the_batch_nor_the_threads() {
    let (samples, _) = mixed(300);
    let prepared = KernelParams::default().fit(&samples, &all(300)).unwrap().prepare(&samples);
    let prepared = prepared.unwrap();
    let together = on_threads(3, || prepared.values(&samples).unwrap());
    for row in [0, 127, 128, 96, 97, 98, 99, 299] {
        let alone = on_threads(1, || prepared.values(&samples.select(&[row]).unwrap()).unwrap());
        assert_eq!(alone.row(0), together.row(row));
    }
}

#[test]
fn dot_products_are_exact_whatever_the_size_of_the_counts() {
    let linear = KernelParams::default().with_terms([Term::linear()]);
    for largest in [1, 63, 64, 127, 128, 255, 256, 4096, 16_384] {
        // Rows of ones put four of the queries' largest values in one sum.
        let row = |row: u32| {
            let value =
                |k: u32| if row < 140 { largest - (row + k) % 2 * (row % 2) } else { row - 139 };
            (0..row % 9 + 1).map(|k| (60 + (row + k) % 9, value(k))).collect::<Vec<_>>()
        };
        let counts = Counts::from_rows(70, (0..160).map(row)).unwrap();
        let expected = naive(&unit_rows(&counts), Term::linear(), 0);
        let samples = Samples::default().with_counts([counts]).unwrap();
        let prepared = linear.fit(&samples, &[0]).unwrap().prepare(&samples).unwrap();
        let values = prepared.values(&samples).unwrap();
        for row in 0..160 {
            let alone = prepared.values(&samples.select(&[row]).unwrap()).unwrap();
            assert_eq!(alone.row(0), values.row(row));
            assert!(
                (0..160).all(|j| (f64::from(alone.row(0)[j]) - expected[(row, j)]).abs() < 1e-6)
            );
        }
    }
}

#[test]
fn folds_computed_together_equal_folds_computed_apart() {
    let shared = Samples::default().with_counts([random_counts(150, 40, false)]).unwrap();
    let fold = |fold: usize| {
        let own = Table::from_fn(150, 2, |row, column| ((row * fold + column) as f32).sin());
        let samples = shared.clone().with_counts([random_counts(150, 9 + fold as u32, false)]);
        let samples = samples.unwrap().with_dense(own.view()).unwrap();
        (KernelParams::default().fit(&samples, &all(40 * fold)).unwrap(), samples)
    };
    let folds = [1, 2, 3].map(fold);
    let grams = gram_matrices(&folds.each_ref().map(|(k, s)| (k, s)), &|_| ()).unwrap();
    for ((kernel, samples), together) in folds.iter().zip(grams) {
        let apart = kernel.gram(samples, &|_| ()).unwrap();
        assert!((0..150).all(|i| (0..150).all(|j| apart.get(i, j) == together.get(i, j))));
    }
}

#[test]
fn alignment_weighs_the_view_that_knows_the_classes() {
    let mut rng = rng(3);
    let noise = Table::from_fn(120, 3, |_, _| rng.random::<f32>());
    let signal = Table::from_fn(120, 3, |row, k| f32::from(row % 3 == k) + rng.random::<f32>());
    let samples = dense(&noise).with_dense(signal.view()).unwrap();
    let kernel = KernelParams::default().fit(&samples, &all(120)).unwrap();
    let labelled = |classes| (0..120).map(|r| Example::new(r, r % classes)).collect::<Vec<_>>();
    let weights = kernel.aligned(&samples, &labelled(3)).unwrap().weights();
    assert!(weights[1] > 1.9 && (weights[0] + weights[1] - 2.0).abs() < 1e-6, "{weights:?}");
    assert_eq!(kernel.aligned(&samples, &labelled(1)).unwrap(), kernel);
}
