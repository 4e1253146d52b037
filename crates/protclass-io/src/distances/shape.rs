//! Makes one checked square from a square or a triangle.

use std::collections::HashMap;

use super::Distances;
use crate::IoError;
use crate::error::excerpt;

/// How far the two halves may differ, relative to the distance, and the diagonal from zero.
const ROUNDING: f64 = 1e-6;

/// One row of the file. An empty cell is NaN.
pub(super) struct Point {
    pub(super) line: u64,
    pub(super) name: String,
    pub(super) values: Vec<f64>,
}

pub(super) fn assemble(
    mut points: Vec<Point>,
    columns: &[String],
    file: &str,
) -> Result<Distances, IoError> {
    let fail = |point: &Point, problem: String| Err(IoError::format(file, point.line, problem));
    let size = points.len();
    if size > 1 && points.iter().all(|point| point.values.len() + 1 == size) {
        return fail(&points[size - 1], format!("there are {size} rows but {} columns", size - 1));
    }
    let mut rows = HashMap::new();
    for (row, point) in points.iter().enumerate() {
        let name = excerpt(&point.name);
        if name.is_empty() {
            return fail(point, "the row has no name".into());
        } else if rows.insert(&point.name, row).is_some() {
            return fail(point, format!("a second point is named '{name}'"));
        } else if point.values.len() > size {
            let count = point.values.len();
            return fail(
                point,
                format!("'{name}' has {count} distances, but there are {size} rows"),
            );
        }
    }
    // Names that R has changed, such as X1 for 1, match no row and are taken to be in order.
    for (column, name) in columns.iter().enumerate().filter(|_| columns.len() > 1) {
        match rows.get(name) {
            Some(&row) if row != column => {
                let problem =
                    format!("'{}' is row {} but column {}", excerpt(name), row + 1, column + 1);
                return fail(&points[row], problem + "; put both in the same order");
            }
            Some(_) if columns.len() > size => {
                let problem = format!("{} columns are named, but the rows end here", columns.len());
                return fail(&points[size - 1], problem);
            }
            _ => {}
        }
    }
    // An upper triangle without empty cells starts each row at or after the diagonal.
    let first = points[0].values.len();
    if first + 1 >= size && points.iter().enumerate().all(|(row, p)| p.values.len() + row == first)
    {
        for point in &mut points {
            point.values.splice(..0, vec![f64::NAN; size - point.values.len()]);
        }
    }
    let cell =
        |row: usize, column| points[row].values.get(column).copied().filter(|v: &f64| !v.is_nan());
    for (row, point) in points.iter().enumerate() {
        if let Some(value) = cell(row, row).filter(|&value| value > ROUNDING) {
            let problem = format!("'{}' is {value} from itself, not 0", excerpt(&point.name));
            return fail(point, problem + "; similarities must be turned into distances first");
        }
        for (column, other) in points[..row].iter().enumerate() {
            let pair = || format!("'{}' and '{}'", excerpt(&point.name), excerpt(&other.name));
            match (cell(row, column), cell(column, row)) {
                (None, None) => return fail(point, format!("{} have no distance", pair())),
                (Some(a), Some(b)) if (a - b).abs() > ROUNDING * a.max(b) => {
                    return fail(point, format!("{} are {a} apart here, but {b} above", pair()));
                }
                _ => {}
            }
        }
    }
    let distance = |at: usize| {
        let (low, high) = ((at / size).min(at % size), (at / size).max(at % size));
        cell(high, low).or(cell(low, high)).filter(|_| low != high).unwrap_or(0.0)
    };
    let values = (0..size * size).map(distance).collect();
    Ok(Distances { names: points.into_iter().map(|point| point.name).collect(), values })
}
