use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};
use protclass_knn::{
    Knn, KnnError, Neighbour, Table,
    sieve::{Keep, Sieve},
};
use protclass_math::{nalgebra::DMatrix, squared_distance};

fn naive(references: &Table<f32>, query: &[f32], k: usize) -> Vec<Neighbour> {
    let distances = references.rows().map(|row| squared_distance(query, row).sqrt());
    let mut all: Vec<_> =
        distances.enumerate().map(|(index, distance)| Neighbour { index, distance }).collect();
    all.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    all.truncate(k);
    all
}

/// Forty queries and then references, of kinds that a matrix product gets wrong.
fn points() -> impl Strategy<Value = (Table<f32>, Table<f32>)> {
    (1..60_usize, 41..400_usize, 0..9).prop_flat_map(|(width, rows, kind)| {
        vec(-1.0..1.0_f32, width * rows).prop_map(move |values| {
            let table = Table::from_fn(rows, width, |row, column| {
                let value = values[row * width + column];
                match kind {
                    0 => value,
                    1 => value.round(),
                    2 => value * 1e-3 + (row % 3) as f32 * 1e3,
                    3 => value * 10.0_f32.powi(row as i32 % 80 - 42),
                    4 => value * 1e-40,
                    5 => value / (1 + column * 7 % width).pow(2) as f32,
                    6 => (value * 20.0 / (1 + column) as f32).round(),
                    7 => value * 0.7_f32.powi(column as i32) * if row < 9 { 1e37 } else { 1e-9 },
                    _ => value * if row < 40 { f32::MAX } else { 1.0 },
                }
            });
            let part = |rows: std::ops::Range<usize>| table.select(&rows.collect::<Vec<_>>());
            (part(0..40), part(40..rows))
        })
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn equals_measuring_every_pair((queries, references) in points(), k in 0..12_usize) {
        let knn = Knn::new(references.view())?;
        let alone = queries.select(&[7]);
        for k in [k, usize::MAX] {
            let expected: Vec<_> = queries.rows().map(|q| naive(&references, q, k)).collect();
            prop_assert_eq!(&knn.nearest(alone.view(), k)?[0], &expected[7]);
            prop_assert_eq!(&knn.nearest(queries.view(), k)?, &expected);
            prop_assert_eq!(&knn.nearest(alone.view(), k)?[0], &expected[7]);
        }
    }

    #[test]
    fn bounds_hold_on_both_sides((queries, references) in points()) {
        let (queries, references): (Vec<_>, Vec<_>) =
            (queries.rows().collect(), references.rows().collect());
        let sieve = Sieve::new(&references);
        for (keep, limit) in [(Keep::Near, f64::INFINITY), (Keep::Far, 0.0)] {
            let mut seen = 0;
            sieve.batch(&queries, keep).scan(0..references.len(), &mut [limit; 40], |pair, _| {
                let exact = squared_distance(queries[pair.query], references[pair.point]);
                assert!(if keep == Keep::Near { pair.bound <= exact } else { pair.bound >= exact });
                seen += 1;
            });
            prop_assert_eq!(seen, queries.len() * references.len());
        }
    }
}

fn wavy(rows: usize, width: usize) -> Table<f32> {
    Table::from_fn(rows, width, |row, column| ((row * row + 31 * row * column) as f64).sin() as f32)
}

#[test]
fn threads_layout_and_saving_change_nothing() {
    let points = wavy(300, 600);
    let knn = Knn::new(points.view()).unwrap();
    let expected: Vec<_> = points.rows().map(|query| naive(&points, query, 3)).collect();
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| knn.nearest(points.view(), 3)).unwrap(), expected);
    }

    let by_column = DMatrix::from_row_slice(300, 600, points.as_slice());
    assert_eq!(Knn::new(by_column.as_view()).unwrap(), knn);
    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec(&knn, config).unwrap();
    assert_eq!(bytes, bincode::serde::encode_to_vec(&points, config).unwrap());
    let loaded: Knn = bincode::serde::decode_from_slice(&bytes, config).unwrap().0;
    assert_eq!(loaded.nearest(by_column.as_view(), 3).unwrap(), expected);
}

#[test]
fn references_may_outnumber_the_bounds_held_at_once() {
    let (references, queries) = (wavy(20_000, 3), wavy(16, 3));
    let knn = Knn::new(references.view()).unwrap();
    for k in [1, 40, 1_100] {
        let expected: Vec<_> = queries.rows().map(|query| naive(&references, query, k)).collect();
        assert_eq!(knn.nearest(queries.view(), k).unwrap(), expected);
    }
}

#[test]
fn bad_input_is_an_error() {
    let damaged = Table::from_vec(2, vec![0.0, 0.0, 0.0, f32::INFINITY]).unwrap();
    let error = KnnError::NotFinite { row: 1, column: 1, value: f32::INFINITY };
    assert_eq!(Knn::new(damaged.view()), Err(error));
    assert_eq!(Knn::new(DMatrix::zeros(0, 2).as_view()), Err(KnnError::NoReferences));
    assert_eq!(Knn::new(DMatrix::zeros(2, 0).as_view()), Err(KnnError::NoCoordinates));

    let knn = Knn::new(wavy(3, 2).view()).unwrap();
    assert_eq!(knn.nearest(damaged.view(), 1), Err(error));
    let error = KnnError::Dimensions { expected: 2, found: 3 };
    assert_eq!(knn.nearest(wavy(1, 3).view(), 1), Err(error));
    assert_eq!(knn.nearest(DMatrix::zeros(0, 2).as_view(), 1), Ok(vec![]));

    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec(&damaged, config).unwrap();
    assert!(bincode::serde::decode_from_slice::<Knn, _>(&bytes, config).is_err());
}
