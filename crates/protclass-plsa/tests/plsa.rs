//! PLSA against its definition, planted topics and bad input.

use std::sync::atomic::{AtomicUsize, Ordering};

use protclass_plsa::{Plsa, PlsaError, PlsaParams, Table};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const COLUMNS: usize = 70;

fn normalised(mut table: Table<f32>) -> Table<f32> {
    for row in 0..table.nrows() {
        let total: f32 = table.row(row).iter().sum();
        table.row_mut(row).iter_mut().for_each(|cell| *cell /= total);
    }
    table
}

fn mix(mixtures: &Table<f32>, topics: &Table<f32>) -> Table<f32> {
    Table::from_fn(mixtures.nrows(), topics.ncols(), |i, j| {
        mixtures.row(i).iter().zip(topics.rows()).map(|(share, topic)| share * topic[j]).sum()
    })
}

/// Mixtures, topics and their product, with rows of unequal sums. Every topic has `background` in
/// the columns that are not its own, and some rows are one topic alone.
fn planted(count: usize, background: f32, seed: u64) -> [Table<f32>; 3] {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let topics = normalised(Table::from_fn(count, COLUMNS, |topic, column| {
        background + f32::from(column % count == topic) * random.random_range(0.5..1.5)
    }));
    let mixtures = normalised(Table::from_fn(130, count, |row, topic| {
        f32::from(row % count == topic) + f32::from(row >= 60) * random.random::<f32>().powi(3)
    }));
    let cells = mix(&mixtures, &topics);
    [mixtures, topics, Table::from_fn(130, COLUMNS, |i, j| cells.row(i)[j] * (1 + i % 7) as f32)]
}

fn noise(seed: u64) -> Table<f32> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    Table::from_fn(110, COLUMNS, |row, _| {
        (random.random_range(-3..6).max(0) * (row + 1) as i32) as f32
    })
}

fn params(topics: usize) -> PlsaParams {
    PlsaParams::default().with_topics(topics)
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

/// The divergence of the model from the table, by its definition.
fn divergence(plsa: &Plsa, table: &Table<f32>) -> f64 {
    let model = mix(&plsa.project(table.view()).unwrap(), plsa.topics());
    let mut sum = 0.0;
    for (i, row) in table.rows().enumerate() {
        let total: f32 = row.iter().sum();
        for (j, &cell) in row.iter().enumerate().filter(|(_, cell)| **cell > 0.0) {
            sum += f64::from(cell) * f64::from(cell / total / model.row(i)[j]).ln();
        }
    }
    sum / f64::from(table.view().sum())
}

#[test]
fn the_likelihood_never_falls() {
    for seed in 0..6 {
        let (table, params) = (noise(seed), params(2 + 7 * seed as usize).with_seed(seed));
        let plsa = params.with_tolerance(0.0).fit(table.view()).unwrap();
        assert_eq!(plsa.divergences().len(), 50);
        assert!(plsa.divergences().is_sorted_by(|before, after| after < before));
    }
}

#[test]
fn the_reported_divergence_is_the_models() {
    let table = noise(0);
    let params = params(4).with_max_iterations(1000).with_tolerance(1e-7);
    let plsa = params.with_fold_in_iterations(500).fit(table.view()).unwrap();
    assert!((plsa.divergences().last().unwrap() - divergence(&plsa, &table)).abs() < 1e-5);
}

#[test]
fn planted_topics_and_mixtures_are_recovered() {
    for count in 2..9 {
        let [mixtures, topics, table] = planted(count, 0.0, count as u64);
        let plsa = params(count).with_max_iterations(300).fit(table.view()).unwrap();
        let found = plsa.project(table.view()).unwrap();
        for (index, topic) in topics.rows().enumerate() {
            let same = plsa.topics().rows().position(|found| distance(found, topic) < 0.02);
            let same = same.unwrap_or_else(|| panic!("topic {index} of {count} is lost"));
            assert!((found.view().column(same) - mixtures.view().column(index)).amax() < 0.02);
        }
    }
}

#[test]
fn rows_that_are_much_alike_leave_no_plateau() {
    let [_, _, table] = planted(5, 10.0, 0);
    let one_topic = divergence(&params(1).fit(table.view()).unwrap(), &table);
    assert!(divergence(&params(8).fit(table.view()).unwrap(), &table) < 0.1 * one_topic);
}

#[test]
fn bits_depend_on_the_seed_but_not_on_threads_batch_or_unchosen_rows() {
    let (table, rows) = (noise(1), Vec::from_iter(5..110));
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let plsa = pool(1).install(|| params(9).fit(table.select(&rows).view())).unwrap();
    assert!(plsa == pool(3).install(|| params(9).fit_rows(table.view(), &rows)).unwrap());
    assert!(plsa != params(9).with_seed(1).fit_rows(table.view(), &rows).unwrap());
    let mixtures = pool(3).install(|| plsa.project(table.view())).unwrap();
    for row in [0, 50, 109] {
        assert_eq!(plsa.project(table.select(&[row]).view()).unwrap().row(0), mixtures.row(row));
    }
}

#[test]
fn degenerate_tables_give_distributions_and_full_progress() {
    let extremes = vec![f32::MAX, f32::MAX, 0.0, 0.0, 1e-44, 0.0];
    for (ncols, cells) in [(1, vec![2.0]), (3, vec![1.0, 2.0, 0.0]), (3, extremes)] {
        let (table, done) = (Table::from_vec(ncols, cells).unwrap(), AtomicUsize::new(0));
        let progress = |count| _ = done.fetch_add(count, Ordering::Relaxed);
        let rows = Vec::from_iter(0..table.nrows());
        let plsa = params(5).fit_rows_with_progress(table.view(), &rows, &progress).unwrap();
        assert_eq!(done.into_inner(), 50);
        let unseen = Table::from_fn(1, ncols, |_, column| f32::from(column + 1 == ncols));
        assert!(distance(plsa.project(unseen.view()).unwrap().row(0), &[0.2; 5]) < 1e-4);
        for row in plsa.topics().rows().chain(plsa.project(table.view()).unwrap().rows()) {
            assert!((row.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn bad_input_is_named() {
    let mut table = noise(2);
    let plsa = params(2).fit(table.view()).unwrap();
    for bad in [params(0), params(usize::MAX), params(2).with_tolerance(f64::NAN)] {
        assert!(matches!(bad.fit(table.view()), Err(PlsaError::Parameter { .. })));
    }
    assert_eq!(params(2).fit_rows(table.view(), &[]), Err(PlsaError::NoRows));
    assert!(matches!(params(2).fit_rows(table.view(), &[110]), Err(PlsaError::NoSuchRow { .. })));
    assert!(matches!(plsa.project(Table::zeros(1, 3).view()), Err(PlsaError::Shape(_))));
    for value in [-1.0, f32::INFINITY, f32::NAN] {
        table.row_mut(7)[3] = value;
        for error in [params(2).fit(table.view()).err(), plsa.project(table.view()).err()] {
            assert!(matches!(error, Some(PlsaError::Cell { row: 7, column: 3, .. })));
        }
    }
    table.row_mut(7).fill(0.0);
    assert_eq!(plsa.project(table.view()), Err(PlsaError::EmptyRow { row: 7 }));
}

#[test]
fn a_stored_model_comes_back_and_a_damaged_one_is_refused() {
    let config = bincode::config::standard();
    let load = |bytes: Vec<u8>| bincode::serde::decode_from_slice::<Plsa, _>(&bytes, config);
    let plsa = params(3).fit(noise(3).view()).unwrap();
    assert_eq!(load(bincode::serde::encode_to_vec(&plsa, config).unwrap()).unwrap().0, plsa);
    let topics = plsa.topics().clone();
    let damaged = [(Table::zeros(0, 3), 9), (Table::zeros(2, 3), 9), (topics, usize::MAX)];
    for (topics, iterations) in damaged {
        let stored = (topics, iterations, plsa.divergences());
        assert!(load(bincode::serde::encode_to_vec(stored, config).unwrap()).is_err());
    }
}
