//! Turns a query's candidates into hits.

use protclass_seq::Sequence;

use crate::{
    Alignment, Hit, Operation, SearchError, SearchParams,
    banded::{Aligner, Band},
    candidates::Candidate,
    statistics,
};

/// The diagonals on each side of a chain that are aligned.
const MARGIN: isize = 24;
/// A path that comes this near the edge of its band may go on beyond it.
const CLEARANCE: isize = 16;
const MAX_BAND_WIDTH: usize = 1024;
/// The most cells that [`align`] fills: 512 MB at four bytes each.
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
    let best = Aligner::new(query).align(target, band, 1);
    Ok(best
        .map(|(score, alignment)| Hit::new(query, target, score, alignment, target.len() as u64)))
}

/// The best hits from each group of candidates, in a database of `residues`.
pub(crate) fn align_candidates(
    params: &SearchParams,
    query: &[u8],
    groups: &[Vec<Candidate>],
    residues: u64,
) -> Vec<Hit> {
    let order =
        |a: &Hit, b: &Hit| b.bit_score.total_cmp(&a.bit_score).then(a.target.cmp(&b.target));
    let significant = statistics::bits_for(params.max_evalue, query.len(), residues);
    let mut aligner = Aligner::new(query);
    let mut all = Vec::new();
    for candidates in groups {
        let mut hits: Vec<Hit> = Vec::new();
        for candidate in candidates {
            let to_beat = hits.get(params.max_hits - 1).map_or(significant, |last| last.bit_score);
            let min_score = statistics::min_score(to_beat);
            let Some((score, alignment)) = align_candidate(&mut aligner, candidate, min_score)
            else {
                continue;
            };
            let mut hit = Hit::new(query, candidate.target.codes(), score, alignment, residues);
            if hit.evalue <= params.max_evalue {
                hit.target = candidate.target.index;
                hit.target_id.clone_from(&candidate.target.protein.id);
                hits.insert(hits.partition_point(|other| order(other, &hit).is_lt()), hit);
                hits.truncate(params.max_hits);
            }
        }
        all.append(&mut hits);
    }
    all.sort_by(order);
    all
}

/// Aligns around the candidate's chain, and widens the band while the path nears its edge.
fn align_candidate(
    aligner: &mut Aligner,
    Candidate { target, chain }: &Candidate,
    min_score: i32,
) -> Option<(i32, Alignment)> {
    let mut band = Band::around(chain.lowest as isize - MARGIN, chain.highest as isize + MARGIN);
    loop {
        let (score, alignment) = aligner.align(target.codes(), band, min_score)?;
        let (lowest, highest) = diagonals(&alignment);
        let last = band.first + band.width as isize - 1;
        let wider =
            Band::around(band.first.min(lowest - 2 * MARGIN), last.max(highest + 2 * MARGIN));
        let is_clear = lowest - band.first >= CLEARANCE && last - highest >= CLEARANCE;
        if is_clear || wider.width > MAX_BAND_WIDTH {
            return Some((score, alignment));
        }
        band = wider;
    }
}

/// The lowest and highest diagonal on the path.
fn diagonals(alignment: &Alignment) -> (isize, isize) {
    let mut diagonal = alignment.query_range.start as isize - alignment.target_range.start as isize;
    let mut range = (diagonal, diagonal);
    for operation in &alignment.operations {
        match *operation {
            Operation::Match(_) => {}
            Operation::Insertion(len) => diagonal += len as isize,
            Operation::Deletion(len) => diagonal -= len as isize,
        }
        range = (range.0.min(diagonal), range.1.max(diagonal));
    }
    range
}
