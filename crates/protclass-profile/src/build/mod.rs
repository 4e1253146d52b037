//! From aligned homologues to a profile.
//!
//! PSI-BLAST weighs the sequences again wherever one of them starts or ends. Here each has one
//! weight, its mean over the columns that it spans, which takes a single pass.

mod scores;

use std::ops::Range;

use protclass_seq::{Profile, UNKNOWN};

use crate::ProfileError;
use scores::{Lanes, Scorer};

/// A homologue with this percentage of its residues in a better one adds nothing.
const REDUNDANT_PERCENT: usize = 94;
/// The columns on each side over which the number of distinct residues is averaged.
const DIVERSITY_REACH: usize = 20;

/// A query and its homologues, a row each. Gaps and unknown residues are both [`UNKNOWN`].
pub(crate) struct Stack {
    width: usize,
    cells: Vec<u8>,
    /// Each row's columns, from its first residue to its last.
    spans: Vec<Range<usize>>,
}

impl Stack {
    pub(crate) fn new(query: &[u8]) -> Self {
        let spans = std::iter::once(0..query.len()).collect();
        Self { width: query.len(), cells: query.to_vec(), spans }
    }

    /// Adds a homologue unless it is redundant, and returns how many there are.
    pub(crate) fn push(&mut self, homologue: &[u8]) -> Result<usize, ProfileError> {
        if homologue.len() != self.width {
            return Err(ProfileError::RowLength { found: homologue.len(), expected: self.width });
        }
        let is_residue = |&code: &u8| code < UNKNOWN;
        let start = homologue.iter().position(is_residue).unwrap_or(0);
        let span = start..homologue.iter().rposition(is_residue).map_or(0, |last| last + 1);
        let residues = homologue.iter().filter(|code| is_residue(code)).count();
        let differs = |row: usize, allowed: usize| {
            differs(&homologue[span.clone()], &self.row(row)[span.clone()], allowed)
        };
        let allowed = residues * (100 - REDUNDANT_PERCENT) / 100;
        if differs(0, 0) && (1..self.spans.len()).all(|row| differs(row, allowed)) {
            self.cells.extend(homologue.iter().map(|&code| code.min(UNKNOWN)));
            self.spans.push(span);
        }
        Ok(self.spans.len() - 1)
    }

    pub(crate) fn profile(&self, pseudocounts: f32) -> Option<Profile> {
        if self.spans.len() == 1 {
            return None;
        }
        let mut columns = vec![Lanes::default(); self.width];
        self.tally(&vec![1.0; self.spans.len()], &mut columns);
        let distinct: Vec<_> = columns.iter_mut().map(counts_to_shares).collect();
        let weights: Vec<_> = (0..self.spans.len()).map(|row| self.weight(row, &columns)).collect();
        self.tally(&weights, &mut columns);

        let scorer = Scorer::get();
        let rows = self.row(0).iter().zip(&columns).enumerate().map(|(at, (&residue, column))| {
            let near = at.saturating_sub(DIVERSITY_REACH)..self.width.min(at + DIVERSITY_REACH + 1);
            let total: u32 = distinct[near.clone()].iter().map(|&(kinds, _)| kinds).sum();
            let diversity = (total as f32 / near.len() as f32).min(distinct[at].1);
            scorer.row(residue, column, (diversity - 1.0) / (diversity - 1.0 + pseudocounts))
        });
        Some(Profile::new(rows.collect()))
    }

    fn row(&self, row: usize) -> &[u8] {
        &self.cells[row * self.width..][..self.width]
    }

    /// The summed weight of each residue in each column. A gap inside a row counts as one more.
    fn tally(&self, weights: &[f32], columns: &mut [Lanes]) {
        columns.fill(Lanes::default());
        for (row, (span, weight)) in self.spans.iter().zip(weights).enumerate() {
            for (column, &code) in
                columns[span.clone()].iter_mut().zip(&self.row(row)[span.clone()])
            {
                column[usize::from(code)] += weight;
            }
        }
    }

    fn weight(&self, row: usize, shares: &[Lanes]) -> f32 {
        let span = &self.spans[row];
        let cells = shares[span.clone()].iter().zip(&self.row(row)[span.clone()]);
        cells.map(|(column, &code)| column[usize::from(code)]).sum::<f32>() / span.len() as f32
    }
}

/// Whether more than `allowed` residues of `homologue` are not in `other`.
fn differs(homologue: &[u8], other: &[u8], allowed: usize) -> bool {
    let mut differences = 0;
    homologue.chunks(64).zip(other.chunks(64)).any(|(these, those)| {
        let pairs = these.iter().zip(those);
        let count: u8 = pairs
            .map(|(&a, &b)| u8::from(a < UNKNOWN) & u8::from(a != b))
            .fold(0, u8::wrapping_add);
        differences += usize::from(count);
        differences > allowed
    })
}

/// Replaces a column's counts by the weight that it gives a row with each residue: an equal share
/// for each distinct residue, split among its rows, and one on average. Returns the number of
/// distinct residues and of rows.
fn counts_to_shares(column: &mut Lanes) -> (u32, f32) {
    let kinds = column.iter().map(|&count| u32::from(count > 0.0)).sum::<u32>();
    let rows = scores::sum(column);
    let share = rows / kinds as f32;
    *column = column.map(|count| share / count);
    (kinds, rows)
}
