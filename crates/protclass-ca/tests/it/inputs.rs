use protclass_ca::{Ca, CaError, CaParams, Table};

use crate::{all_axes, assert_close};

fn counts() -> Table<f64> {
    Table::from_vec(3, vec![30.0, 5.0, 1.0, 12.0, 14.0, 9.0, 2.0, 6.0, 25.0, 7.0, 0.0, 3.0])
        .unwrap()
}

#[test]
fn bad_tables_are_named() {
    let (params, mut table) = (CaParams::default(), counts());
    let ca = params.fit(table.view()).unwrap();
    for value in [-1.0, f64::INFINITY, f64::NAN] {
        table.row_mut(2)[1] = value;
        for error in [params.fit(table.view()).err(), ca.project(table.view()).err()] {
            assert!(matches!(error, Some(CaError::Cell { row: 2, column: 1, .. })));
        }
        assert!(params.fit_rows(table.view(), &[0, 1, 3]).is_ok());
    }
    table.row_mut(2).fill(0.0);
    assert_eq!(params.fit_rows(table.view(), &[3, 2]), Err(CaError::EmptyRow { row: 2 }));
    assert_eq!(ca.project(table.view()), Err(CaError::EmptyRow { row: 2 }));
    assert_eq!(params.fit_rows(table.view(), &[0, 4]), Err(CaError::NoSuchRow { row: 4, rows: 4 }));
    assert_eq!(params.fit_rows(table.view(), &[0, 0]), Err(CaError::NoInertia));
    table.row_mut(2).fill(f64::MAX);
    assert_eq!(params.fit(table.view()), Err(CaError::Numerical));
    for (rows, columns) in [(0, 0), (1, 5), (5, 1), (5, 0)] {
        let table = Table::from_fn(rows, columns, |_, _| 1.0);
        assert_eq!(params.fit(table.view()), Err(CaError::TooSmall { rows, columns }));
    }
}

#[test]
fn bad_parameters_shapes_and_directions_are_refused() {
    for params in [
        all_axes().with_inertia(0.0),
        all_axes().with_inertia(f64::NAN),
        all_axes().with_max_axes(0),
        all_axes().with_tolerance(-1.0),
    ] {
        assert!(matches!(params.fit(counts().view()), Err(CaError::Parameter { .. })));
    }
    let ca = all_axes().fit(counts().view()).unwrap();
    let narrow = Table::from_fn(2, 2, |_, _| 1.0);
    assert!(matches!(ca.project(narrow.view()), Err(CaError::Shape(_))));
    assert!(matches!(ca.describe_columns(counts().view(), narrow.view()), Err(CaError::Shape(_))));
    assert!(matches!(ca.signatures(&[1.0], 1), Err(CaError::Shape(_))));
    assert_eq!(ca.signatures(&[0.0, 0.0], 1), Err(CaError::Direction { length: 0.0 }));
    assert_eq!(ca.project(Table::<f32>::default().view()).unwrap().nrows(), 0);
}

#[test]
fn layout_scale_precision_and_empty_columns_change_nothing() {
    let table = counts();
    let points = |table: &Table<f64>| all_axes().fit(table.view())?.project(table.view());
    let expected = points(&table).unwrap();

    let by_column = table.view().clone_owned();
    let ca = all_axes().fit::<f64>(by_column.as_view()).unwrap();
    assert_eq!(ca.project(by_column.as_view()).unwrap(), expected);

    for scale in [1e-200, 1e200] {
        let padded = Table::from_fn(4, 6, |i, j| table.row(i).get(j).map_or(0.0, |x| x * scale));
        assert_close(points(&padded).unwrap().as_slice(), expected.as_slice(), 1e-12);
    }

    let single = Table::from_fn(4, 3, |i, j| table.row(i)[j] as f32);
    for ca in [ca, all_axes().fit(single.view()).unwrap()] {
        let found = ca.project(single.view()).unwrap();
        let found = Vec::from_iter(found.as_slice().iter().map(|&x| f64::from(x)));
        assert_close(&found, expected.as_slice(), 1e-6);
        assert_close(ca.project(table.view()).unwrap().as_slice(), expected.as_slice(), 1e-6);
    }
}

#[test]
fn a_stored_analysis_comes_back_and_a_damaged_one_never_panics() {
    let config = bincode::config::standard().with_limit::<4096>();
    let load = |bytes: &[u8]| bincode::serde::decode_from_slice::<Ca, _>(bytes, config);
    let ca = all_axes().fit(counts().view()).unwrap();
    let bytes = bincode::serde::encode_to_vec(&ca, config).unwrap();
    assert_eq!(load(&bytes).unwrap().0, ca);
    for index in 0..bytes.len() {
        assert!(load(&bytes[..index]).is_err());
        for byte in [0, 1, 2, 3, 0x7f, 0xff] {
            let mut damaged = bytes.clone();
            damaged[index] = byte;
            if let Ok((ca, _)) = load(&damaged) {
                assert_eq!(ca.column_coordinates().ncols(), ca.axes());
                let points = ca.project(counts().view());
                assert!(points.is_ok() || ca.ncols() != 3);
            }
        }
    }
}
