use protclass_math::ShapeError;

/// Why topics could not be fitted or rows folded in. Rows and columns count from zero, in the view
/// that was passed.
///
/// ```
/// use protclass_plsa::{PlsaError, PlsaParams, Table};
///
/// let table = Table::from_vec(2, vec![1.0, 2.0, 0.0, 0.0])?;
/// assert_eq!(PlsaParams::default().fit(table.view()), Err(PlsaError::EmptyRow { row: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PlsaError {
    /// A field of [`PlsaParams`](crate::PlsaParams) is out of range.
    #[error("{name} is {value}, outside {least} to {most}")]
    Parameter {
        /// The field.
        name: &'static str,
        /// The value given.
        value: f64,
        /// The least that it may be.
        least: f64,
        /// The most that it may be.
        most: f64,
    },
    /// There is nothing to fit.
    #[error("topics need at least one row to be fitted on")]
    NoRows,
    /// A chosen row is past the end of the table.
    #[error("there is no row {row} in a table of {rows}")]
    NoSuchRow {
        /// The index given.
        row: usize,
        /// How many rows the table has.
        rows: usize,
    },
    /// A row sums to zero, so no mixture fits it better than another.
    #[error("row {row} is empty")]
    EmptyRow {
        /// Its index.
        row: usize,
    },
    /// A cell is negative, infinite or NaN.
    #[error("{value} in row {row}, column {column} is not a count or a weight")]
    Cell {
        /// The cell's row.
        row: usize,
        /// The cell's column.
        column: usize,
        /// What it holds.
        value: f32,
    },
    /// Rows are not as wide as the fitted ones.
    #[error(transparent)]
    Shape(#[from] ShapeError),
}
