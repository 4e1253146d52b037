//! Values from FactoMineR's `CA(table, row.sup = 5, col.sup = 5)`, with its third axis reversed.

use protclass_ca::{Ca, Points, Table};

use crate::{all_axes, assert_close};

fn fitted() -> (Table<f64>, Ca) {
    let cells = [21, 3, 8, 0, 6, 17, 2, 4, 1, 7, 25, 11, 4, 2, 9, 30];
    let table = Table::from_vec(4, cells.map(f64::from).into()).unwrap();
    let ca = all_axes().fit(table.view()).unwrap();
    (table, ca)
}

fn inertias(points: &Points) -> Vec<f64> {
    points.masses.iter().zip(&points.squared_distances).map(|(mass, d)| mass * d).collect()
}

#[test]
fn eigenvalues() {
    assert_close(fitted().1.eigenvalues(), &[0.420416252, 0.232269433, 0.153541112], 1e-8);
}

#[test]
fn rows() {
    let (table, ca) = fitted();
    let points = ca.describe_rows(table.view()).unwrap();
    assert_close(
        points.coordinates.as_slice(),
        &[
            0.970278588,
            -0.578587004,
            -0.032606488,
            0.495509070,
            0.877893331,
            -0.203714813,
            -0.336218331,
            0.041153137,
            0.572267745,
            -0.680557139,
            -0.194552455,
            -0.405080968,
        ],
        1e-8,
    );
    assert_close(
        points.contributions.as_slice(),
        &[
            47.771856449,
            30.747089270,
            0.147720948,
            11.290949350,
            64.150224241,
            5.225493076,
            7.887233492,
            0.213882495,
            62.565550680,
            33.049960709,
            4.888803994,
            32.061235297,
        ],
        1e-8,
    );
    assert_close(
        points.squared_cosines.as_slice(),
        &[
            0.737074395,
            0.262093215,
            0.000832389,
            0.232129414,
            0.728635720,
            0.039234866,
            0.255621746,
            0.003829666,
            0.740548588,
            0.696374273,
            0.056909787,
            0.246715940,
        ],
        1e-8,
    );
    assert_close(&inertias(&points), &[0.272483550, 0.204493628, 0.129719837, 0.199529781], 1e-8);
}

#[test]
fn columns() {
    let (table, ca) = fitted();
    let points = ca.describe_columns(table.view(), table.view()).unwrap();
    assert_close(
        points.coordinates.as_slice(),
        &[
            0.977917282,
            -0.494094840,
            -0.235671523,
            0.405236472,
            0.936395041,
            -0.032143310,
            -0.202500877,
            -0.169533917,
            0.579584963,
            -0.758559380,
            -0.086331754,
            -0.378402081,
        ],
        1e-8,
    );
    assert_close(
        points.contributions.as_slice(),
        &[
            48.527002532,
            22.422668544,
            7.716995591,
            7.551692439,
            72.984878434,
            0.130095794,
            2.861117806,
            3.629798795,
            64.175750066,
            41.060187223,
            0.962654227,
            27.977158549,
        ],
        1e-8,
    );
    assert_close(
        points.squared_cosines.as_slice(),
        &[
            0.761407285,
            0.194371874,
            0.044220841,
            0.157584578,
            0.841423956,
            0.000991466,
            0.101084379,
            0.070850582,
            0.828065038,
            0.792520417,
            0.010265318,
            0.197214265,
        ],
        1e-8,
    );
    assert_close(&inertias(&points), &[0.267945171, 0.201469856, 0.118995678, 0.217816092], 1e-8);
}

#[test]
fn supplementary_rows_and_columns() {
    let (table, ca) = fitted();
    let row = Table::from_vec(4, vec![10.0, 10.0, 1.0, 6.0]).unwrap();
    let row = ca.describe_rows(row.view()).unwrap();
    assert_close(row.coordinates.as_slice(), &[0.518527000, 0.287069028, -0.412955770], 1e-8);
    assert_close(row.squared_cosines.as_slice(), &[0.515263328, 0.157928009, 0.326808663], 1e-8);

    let column = Table::from_vec(1, vec![5.0, 9.0, 3.0, 12.0]).unwrap();
    let column = ca.describe_columns(table.view(), column.view()).unwrap();
    assert_close(column.coordinates.as_slice(), &[0.007213242, 0.200119003, -0.452383085], 1e-8);
    assert_close(column.squared_cosines.as_slice(), &[0.000212588, 0.163626553, 0.836160859], 1e-8);
}
