use protclass_io::a3m::GAP;
use protclass_search::{Hit, SearchParams, Sensitivity};
use protclass_seq::{Profile, Sequence};
use serde::{Deserialize, Serialize};

use crate::ProfileError;
use crate::build::Stack;

/// How homologues are found, and how they become a profile.
///
/// ```
/// use protclass_profile::ProfileParams;
/// use protclass_seq::Sequence;
///
/// let (query, homologue): (Sequence, Sequence) = ("MKVLA".parse()?, "MRILA".parse()?);
/// let profile = ProfileParams::default().build(&query, [homologue.codes()])?.unwrap();
/// assert_eq!(profile.rows()[1].percentages.iter().filter(|&&share| share == 50).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProfileParams {
    /// The most homologues in a profile; deep profiles blur subfamilies. The default is 25.
    pub depth: usize,
    /// The weight of BLOSUM62's expectation against the homologues. The default is 10.
    pub pseudocounts: f32,
    /// The largest e-value of a homologue in the built-in search. The default is 0.001.
    pub max_evalue: f64,
    /// How hard the built-in search looks. The default is [`Sensitivity::Fast`].
    pub sensitivity: Sensitivity,
}

impl Default for ProfileParams {
    fn default() -> Self {
        Self { depth: 25, pseudocounts: 10.0, max_evalue: 1e-3, sensitivity: Sensitivity::Fast }
    }
}

impl ProfileParams {
    /// Sets the most homologues in a profile.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Sets the weight of BLOSUM62's expectation.
    #[must_use]
    pub fn with_pseudocounts(self, pseudocounts: f32) -> Self {
        Self { pseudocounts, ..self }
    }

    /// Sets the largest e-value of a homologue.
    #[must_use]
    pub fn with_max_evalue(self, max_evalue: f64) -> Self {
        Self { max_evalue, ..self }
    }

    /// Sets how hard the built-in search looks.
    #[must_use]
    pub fn with_sensitivity(self, sensitivity: Sensitivity) -> Self {
        Self { sensitivity, ..self }
    }

    /// The profile of a query from its homologues, best first. Each has a residue code or [`GAP`]
    /// for every residue of the query, as [`protclass_io::a3m`] reads them.
    ///
    /// As in PSI-BLAST, copies of the query are left out, and so is a homologue that is 94%
    /// identical to a better one. It is `None` if no homologue is left.
    pub fn build(
        &self,
        query: &Sequence,
        homologues: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> Result<Option<Profile>, ProfileError> {
        self.check()?;
        let mut stack = Stack::new(query.codes());
        for homologue in homologues {
            if stack.push(homologue.as_ref())? == self.depth {
                break;
            }
        }
        Ok(stack.profile(self.pseudocounts))
    }

    /// The profile of a query from those of its hits that pass the e-value limit.
    pub fn build_from_hits(
        &self,
        query: &Sequence,
        hits: &[Hit],
    ) -> Result<Option<Profile>, ProfileError> {
        let row = |hit: &Hit| {
            let mut row = vec![GAP; query.len()];
            hit.alignment.pairs().for_each(|(position, residue)| {
                if let Some(cell) = row.get_mut(position) {
                    *cell = residue;
                }
            });
            row
        };
        self.build(query, hits.iter().filter(|hit| hit.evalue <= self.max_evalue).map(row))
    }

    pub(crate) fn search_params(&self) -> SearchParams {
        SearchParams::default()
            .with_sensitivity(self.sensitivity)
            .with_max_evalue(self.max_evalue)
            .with_max_hits(self.depth)
    }

    pub(crate) fn check(&self) -> Result<(), ProfileError> {
        let settings = [
            ("the depth", self.depth as f64),
            ("the pseudocount", f64::from(self.pseudocounts)),
            ("the e-value limit", self.max_evalue),
        ];
        match settings.into_iter().find(|&(_, value)| !(value > 0.0 && value.is_finite())) {
            Some((name, value)) => Err(ProfileError::Setting { name, value }),
            None => Ok(()),
        }
    }
}
