use protclass_seq::UNKNOWN;
use serde::{Deserialize, Serialize};

use crate::{Alignment, statistics};

/// A database protein that resembles a query, with their best local alignment.
///
/// ```
/// let hit = protclass_search::align(&"WWHCKFY".parse()?, &"AAWWHCRFYAA".parse()?)?.unwrap();
/// assert_eq!((hit.score, hit.query_coverage), (54, 1.0));
/// assert_eq!(hit.identity, 6.0 / 7.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// The position of the target in the database, from zero.
    pub target: usize,
    /// The id of the target.
    pub target_id: String,
    /// The number of residues in the whole target.
    pub target_len: usize,
    /// The alignment's BLOSUM62 score, in which a gap of `k` residues costs `11 + k`.
    pub score: i32,
    /// The score in bits, less what biased composition explains. Hits are ranked by it.
    pub bit_score: f32,
    /// The number of hits this good to expect by chance from a database of this size.
    pub evalue: f64,
    /// The share of the alignment's columns, gaps included, whose residues are known and equal.
    pub identity: f32,
    /// The share of the query that the alignment spans.
    pub query_coverage: f32,
    /// The share of the target that the alignment spans.
    pub target_coverage: f32,
    /// The alignment.
    pub alignment: Alignment,
    query_len: usize,
}

impl Hit {
    /// A hit on an unnamed target in a database of `residues`.
    pub(crate) fn new(
        query: &[u8],
        target: &[u8],
        score: i32,
        alignment: Alignment,
        residues: u64,
    ) -> Self {
        let mut identical = 0;
        alignment.for_each_pair(query, |a, b| identical += u32::from((a == b) & (a != UNKNOWN)));
        let bit_score = statistics::adjusted_bits(query, target, score, &alignment);
        Self {
            target: 0,
            target_id: String::new(),
            target_len: target.len(),
            score,
            bit_score,
            evalue: statistics::evalue(bit_score, query.len(), residues),
            identity: identical as f32 / alignment.len() as f32,
            query_coverage: alignment.query_range.len() as f32 / query.len() as f32,
            target_coverage: alignment.target_range.len() as f32 / target.len() as f32,
            alignment,
            query_len: query.len(),
        }
    }

    /// The e-value that this hit would have in a database of `residues` residues, such as one
    /// training fold of the database that was searched.
    pub fn evalue_in(&self, residues: u64) -> f64 {
        statistics::evalue(self.bit_score, self.query_len, residues)
    }
}
