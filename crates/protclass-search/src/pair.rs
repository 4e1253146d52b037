use protclass_seq::Sequence;

use crate::{Hit, SearchError, band::Band, banded::Aligner};

/// The most cells that [`align`] fills, at two to six bytes each.
const MAX_CELLS: usize = 1 << 27;

/// The best local alignment of two proteins by Smith-Waterman, or `None` if no two residues score.
///
/// The hit has no target id, and its e-value takes the target for the whole database.
///
/// # Errors
///
/// If the product of the lengths is over about 130 million. A search has no such limit.
///
/// ```
/// let hit = protclass_search::align(&"HEAGAWGHEE".parse()?, &"PAWHEAE".parse()?)?.unwrap();
/// assert_eq!((hit.score, hit.alignment.query_range), (17, 0..3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn align(query: &Sequence, target: &Sequence) -> Result<Option<Hit>, SearchError> {
    let (query, target) = (query.codes(), target.codes());
    if query.len().saturating_mul(target.len()) > MAX_CELLS {
        return Err(SearchError::PairTooLarge { query: query.len(), target: target.len() });
    }
    let band = Band::around(-(target.len() as isize), query.len() as isize);
    let mut aligner = Aligner::default();
    aligner.set_query(query);
    let best = aligner.align(target, band, 1);
    Ok(best
        .map(|(score, alignment)| Hit::new(query, target, score, alignment, target.len() as u64)))
}
