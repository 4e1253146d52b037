//! Labelled distance matrices: TSV, CSV or PHYLIP, square or one triangle.

mod numbers;
mod parse;
mod shape;

use std::io::Read;
use std::path::Path;

use crate::IoError;
use crate::lines::Lines;

/// The most points in a matrix, which then takes 7.2 GB.
pub const MAX_POINTS: usize = 30_000;

/// Finite, non-negative, symmetric distances between points with unique names.
///
/// ```
/// let matrix = protclass_io::distances::from_reader("2\nfrog\ntoad 0.5\n".as_bytes(), "example")?;
/// assert_eq!(matrix.names, ["frog", "toad"]);
/// assert_eq!(matrix.values, [0.0, 0.5, 0.5, 0.0]);
/// # Ok::<(), protclass_io::IoError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Distances {
    /// The name of each point.
    pub names: Vec<String>,
    /// The whole square, row by row.
    pub values: Vec<f64>,
}

/// Reads a matrix. The path `-` is standard input.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("distances.csv");
/// std::fs::write(&path, ",a,b\na,0,2\nb,2,0\n")?;
/// assert_eq!(protclass_io::distances::read(&path)?.values, [0.0, 2.0, 2.0, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Distances, IoError> {
    parse::parse(Lines::open(path.as_ref())?)
}

/// Reads a matrix from any source, which errors call `name`.
///
/// ```
/// let lopsided = protclass_io::distances::from_reader("a,0,2\nb,3,0\n".as_bytes(), "example");
/// assert!(lopsided.is_err());
/// ```
pub fn from_reader(input: impl Read + Send, name: impl Into<String>) -> Result<Distances, IoError> {
    parse::parse(Lines::new(Box::new(input), name.into())?)
}
