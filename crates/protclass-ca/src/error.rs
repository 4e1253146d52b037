use protclass_math::ShapeError;

/// Why a table could not be analysed or projected. Rows and columns count from zero, in the view
/// that was passed.
///
/// ```
/// use protclass_ca::{CaError, CaParams, Table};
///
/// let table = Table::from_vec(2, vec![1.0, 2.0, 0.0, 0.0])?;
/// assert_eq!(CaParams::default().fit(table.view()), Err(CaError::EmptyRow { row: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CaError {
    /// A parameter is out of range.
    #[error("{name} must be {range}, but is {value}")]
    Parameter {
        /// The field of [`CaParams`](crate::CaParams).
        name: &'static str,
        /// The values that it may take.
        range: &'static str,
        /// The value given.
        value: f64,
    },
    /// There are fewer than two rows or two columns.
    #[error("correspondence analysis needs two rows and two columns, but has {rows} by {columns}")]
    TooSmall {
        /// The number of rows.
        rows: usize,
        /// The number of columns.
        columns: usize,
    },
    /// A cell is negative, infinite or NaN.
    #[error("row {row}, column {column} holds {value}, but cells must be finite and not negative")]
    Cell {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it holds.
        value: f64,
    },
    /// A row sums to zero, so it has no profile.
    #[error("row {row} is empty")]
    EmptyRow {
        /// The row.
        row: usize,
    },
    /// A chosen row is past the end of the table.
    #[error("row {row} was chosen, but the table has {rows} rows")]
    NoSuchRow {
        /// The row.
        row: usize,
        /// The number of rows.
        rows: usize,
    },
    /// All rows are proportional.
    #[error("all rows have the same profile, so there is no axis to find")]
    NoInertia,
    /// A direction has no length, or is not finite.
    #[error("a direction must be finite and not zero, but its length is {length}")]
    Direction {
        /// Its Euclidean length.
        length: f64,
    },
    /// Sums overflowed, or the decomposition did not converge.
    #[error("the table's values are too extreme to analyse")]
    Numerical,
    /// An input does not have the size that the analysis has.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

pub(crate) fn check_len(expected: usize, found: usize) -> Result<(), ShapeError> {
    if expected == found { Ok(()) } else { Err(ShapeError { expected, found }) }
}
