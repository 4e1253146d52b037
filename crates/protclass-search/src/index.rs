use std::sync::Arc;

use protclass_seq::{Protein, Sequence};

use crate::{Hit, SearchError, SearchParams, engine};

/// Reference proteins kept in memory, to be searched many times.
///
/// It costs nothing to build, since each search indexes its queries and scans the references. So
/// the first query is quick, and batches of hundreds are quickest for each query. The hits are
/// those of [`SearchParams::search`].
///
/// ```
/// use protclass_search::{Index, SearchParams};
/// use protclass_seq::{Protein, Sequence};
///
/// let ubiquitin = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG";
/// let index = Index::new([Protein::new("UBB", ubiquitin.parse()?)], &SearchParams::sensitive())?;
/// let query: Sequence = ubiquitin[10..60].parse()?;
/// assert_eq!(index.search(&[query])[0][0].target_id, "UBB");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Index {
    references: Vec<Arc<Protein>>,
    residues: u64,
    params: SearchParams,
}

impl Index {
    /// Takes the references. A hit's `target` is a position among them.
    ///
    /// # Errors
    ///
    /// If a setting is out of range, or the references have no residues.
    pub fn new(
        references: impl IntoIterator<Item = Protein>,
        params: &SearchParams,
    ) -> Result<Self, SearchError> {
        params.check()?;
        let references: Vec<_> = references.into_iter().map(Arc::new).collect();
        match references.iter().map(|protein| protein.sequence.len() as u64).sum() {
            0 => Err(SearchError::EmptyDatabase),
            residues => Ok(Self { references, residues, params: params.clone() }),
        }
    }

    /// The references, in their order.
    pub fn references(&self) -> impl ExactSizeIterator<Item = &Protein> {
        self.references.iter().map(Arc::as_ref)
    }

    /// The reference at a position.
    pub fn get(&self, target: usize) -> Option<&Protein> {
        self.references.get(target).map(Arc::as_ref)
    }

    /// The number of residues in the references: the database size behind the e-values.
    pub fn residues(&self) -> u64 {
        self.residues
    }

    /// The settings.
    pub fn params(&self) -> &SearchParams {
        &self.params
    }

    /// The hits of each query, best first.
    pub fn search(&self, queries: &[impl AsRef<Sequence>]) -> Vec<Vec<Hit>> {
        self.search_codes(&engine::codes_of(queries), &[])
    }

    /// The hits of each query, best first, with up to `max_hits` from each group of references.
    ///
    /// With folds as groups, one search serves a whole cross-validation: drop the hits in the test
    /// fold, and rescale the others with [`Hit::evalue_in`].
    ///
    /// # Errors
    ///
    /// If `groups` does not have one id for each reference.
    pub fn search_grouped(
        &self,
        queries: &[impl AsRef<Sequence>],
        groups: &[usize],
    ) -> Result<Vec<Vec<Hit>>, SearchError> {
        let references = self.references.len();
        if groups.len() != references {
            return Err(SearchError::GroupCount { groups: groups.len(), references });
        }
        Ok(self.search_codes(&engine::codes_of(queries), groups))
    }

    fn search_codes(&self, queries: &[&[u8]], groups: &[usize]) -> Vec<Vec<Hit>> {
        engine::search_resident(&self.params, queries, &self.references, groups, self.residues)
    }
}
