/// Why a search could not be made.
///
/// ```
/// use protclass_search::{Index, SearchError, SearchParams};
///
/// let error = Index::new([], &SearchParams::default()).unwrap_err();
/// assert_eq!(error, SearchError::EmptyDatabase);
/// ```
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The database has no residues.
    #[error("the database has no protein sequences")]
    EmptyDatabase,
    /// `max_evalue` is not a positive number.
    #[error("the e-value limit must be a positive number, not {0}")]
    MaxEvalue(f64),
    /// `max_hits` is zero.
    #[error("the number of hits to keep must be at least 1")]
    NoHitsKept,
    /// The queries of one pass over a database have too many residues.
    #[error("the queries have {0} residues, too many for one pass; search them in batches")]
    TooManyQueries(usize),
    /// There is not one group for each reference.
    #[error("{groups} groups were given for {references} references")]
    GroupCount {
        /// The number of group ids.
        groups: usize,
        /// The number of references.
        references: usize,
    },
    /// The two sequences are too long for [`align`](crate::align).
    #[error("{query} by {target} residues is too large to align exhaustively; search instead")]
    PairTooLarge {
        /// The length of the query.
        query: usize,
        /// The length of the target.
        target: usize,
    },
}
