use protclass_seq::{Protein, Sequence};
use serde::{Deserialize, Serialize};

use crate::{Hit, SearchError, engine};

/// How hard a search looks for distant homologues.
///
/// ```
/// use protclass_search::{SearchParams, Sensitivity};
///
/// assert_eq!(SearchParams::sensitive().sensitivity, Sensitivity::Sensitive);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sensitivity {
    /// For building profiles from a large database.
    #[default]
    Fast,
    /// For finding any homologue, down to about 25% identity.
    Sensitive,
}

/// The settings of a search.
///
/// ```
/// let params = protclass_search::SearchParams::sensitive().with_max_hits(8);
/// assert_eq!(params.max_evalue, 1e-3);
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SearchParams {
    /// How hard to look. The default is [`Sensitivity::Fast`].
    pub sensitivity: Sensitivity,
    /// The largest e-value of a hit. The default is 0.001.
    pub max_evalue: f64,
    /// The most hits kept for a query. The default is 25.
    pub max_hits: usize,
}

impl Default for SearchParams {
    fn default() -> Self {
        Self { sensitivity: Sensitivity::Fast, max_evalue: 1e-3, max_hits: 25 }
    }
}

impl SearchParams {
    /// The defaults, with [`Sensitivity::Sensitive`].
    pub fn sensitive() -> Self {
        Self::default().with_sensitivity(Sensitivity::Sensitive)
    }

    /// Sets how hard to look.
    #[must_use]
    pub fn with_sensitivity(self, sensitivity: Sensitivity) -> Self {
        Self { sensitivity, ..self }
    }

    /// Sets the largest e-value of a hit.
    #[must_use]
    pub fn with_max_evalue(self, max_evalue: f64) -> Self {
        Self { max_evalue, ..self }
    }

    /// Sets the most hits kept for a query.
    #[must_use]
    pub fn with_max_hits(self, max_hits: usize) -> Self {
        Self { max_hits, ..self }
    }

    /// Streams `database` once past the queries, and returns the hits of each, best first.
    ///
    /// Threads take turns to read a block, so reading overlaps with searching. Memory follows the
    /// queries, not the database. To show progress or keep a reader's error, wrap the iterator.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, the database has no residues, or the queries have over two
    /// billion.
    pub fn search(
        &self,
        queries: &[impl AsRef<Sequence>],
        mut database: impl Iterator<Item = Protein> + Send,
    ) -> Result<Vec<Vec<Hit>>, SearchError> {
        self.check()?;
        engine::search_stream(self, &engine::codes_of(queries), &mut database)
    }

    pub(crate) fn check(&self) -> Result<(), SearchError> {
        if self.max_evalue.is_nan() || self.max_evalue <= 0.0 {
            Err(SearchError::MaxEvalue(self.max_evalue))
        } else if self.max_hits == 0 {
            Err(SearchError::NoHitsKept)
        } else {
            Ok(())
        }
    }
}
