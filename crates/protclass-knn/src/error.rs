/// Why references or queries were refused.
///
/// ```
/// use protclass_knn::{Knn, KnnError, Table};
///
/// let knn = Knn::new(Table::zeros(5, 3).view())?;
/// let error = knn.nearest(Table::zeros(1, 2).view(), 1).unwrap_err();
/// assert_eq!(error, KnnError::Dimensions { expected: 3, found: 2 });
/// # Ok::<(), KnnError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum KnnError {
    /// There is nothing to search.
    #[error("there are no reference points")]
    NoReferences,
    /// The points have no coordinates.
    #[error("the reference points have no coordinates")]
    NoCoordinates,
    /// A coordinate is NaN or infinite.
    #[error("the coordinate in row {row}, column {column} is {value}")]
    NotFinite {
        /// The point, counted from 0.
        row: usize,
        /// The coordinate, counted from 0.
        column: usize,
        /// What was found there.
        value: f32,
    },
    /// The queries are not in the references' space.
    #[error("the references have {expected} coordinates, but the queries have {found}")]
    Dimensions {
        /// Coordinates in a reference.
        expected: usize,
        /// Coordinates in a query.
        found: usize,
    },
}
