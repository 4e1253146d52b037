/// The most points in a tree. Indices are 32 bits inside, and one bit marks a union-find root.
const MOST_POINTS: usize = i32::MAX as usize;

/// Why an input was refused. Points, rows and columns are counted from 0.
///
/// ```
/// use protclass_compact::{CompactError, CompactTree};
///
/// let error = CompactTree::from_edges(2, [(0, 1, -1.0)]).unwrap_err();
/// assert_eq!(error, CompactError::Distance { a: 0, b: 1, value: -1.0 });
/// ```
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CompactError {
    /// There is nothing to make a tree of.
    #[error("there are no points")]
    NoPoints,
    /// There are 2³¹ points or more.
    #[error("{0} points are too many; the limit is {MOST_POINTS}")]
    TooManyPoints(usize),
    /// An index is not that of a point.
    #[error("there is no point {point} among {points} points")]
    NoSuchPoint {
        /// The index given.
        point: usize,
        /// How many points there are.
        points: usize,
    },
    /// A distance or weight is negative or NaN.
    #[error("the distance between points {a} and {b} is {value}, but must be 0 or more")]
    Distance {
        /// One end.
        a: usize,
        /// The other end.
        b: usize,
        /// What was given.
        value: f64,
    },
    /// A coordinate is NaN, infinite or too large to square.
    #[error("the coordinate in row {row}, column {column} is {value:e}, but must be within ±1e140")]
    Coordinate {
        /// The point.
        row: usize,
        /// The coordinate.
        column: usize,
        /// What was given.
        value: f64,
    },
    /// A distance matrix is not square.
    #[error("a distance matrix must be square, but this is {rows} by {columns}")]
    NotSquare {
        /// Its height.
        rows: usize,
        /// Its width.
        columns: usize,
    },
    /// A distance matrix differs from its transpose.
    #[error("the distance from point {a} to {b} is {forth}, but {back} the other way")]
    Asymmetric {
        /// One end.
        a: usize,
        /// The other end.
        b: usize,
        /// The value in row `a`.
        forth: f64,
        /// The value in row `b`.
        back: f64,
    },
    /// A distance matrix has something other than 0 on its diagonal.
    #[error("the distance from point {point} to itself is {value}, but must be 0")]
    Diagonal {
        /// The row and column.
        point: usize,
        /// What was given.
        value: f64,
    },
    /// The length of a condensed matrix is not N(N − 1)/2 for any N.
    #[error("{0} distances are not one for each pair of some number of points")]
    NotTriangular(usize),
    /// Names or distances are not one for each point.
    #[error("expected one value for each of {expected} points, found {found}")]
    Length {
        /// How many points there are.
        expected: usize,
        /// How many values were given.
        found: usize,
    },
    /// A query's distance is negative or NaN.
    #[error("the query's distance to point {point} is {value}, but must be 0 or more")]
    QueryDistance {
        /// The point.
        point: usize,
        /// What was given.
        value: f64,
    },
    /// A query's neighbour is nearer than the one before it, or is listed twice.
    #[error("neighbours must be distinct and nearest first, but point {0} is out of place")]
    NeighbourOrder(usize),
    /// A query's neighbours are too few to settle which sets it joins.
    #[error("{needed} nearest neighbours are needed, found {found}")]
    TooFewNeighbours {
        /// How many would settle it.
        needed: usize,
        /// How many were given.
        found: usize,
    },
}

pub(crate) fn check_count(points: usize) -> Result<(), CompactError> {
    match points {
        0 => Err(CompactError::NoPoints),
        1..=MOST_POINTS => Ok(()),
        _ => Err(CompactError::TooManyPoints(points)),
    }
}

#[inline]
pub(crate) fn check_point(point: usize, points: usize) -> Result<(), CompactError> {
    if point < points { Ok(()) } else { Err(CompactError::NoSuchPoint { point, points }) }
}

#[inline]
pub(crate) fn check_distance(a: usize, b: usize, value: f64) -> Result<(), CompactError> {
    if value >= 0.0 { Ok(()) } else { Err(CompactError::Distance { a, b, value }) }
}
