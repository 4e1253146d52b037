//! Gapped dipeptides: how often one residue follows another at each distance (Chang et al. 2013).
//!
//! A protein of L residues takes O(L) time, and a batch runs in parallel.
//!
//! ```
//! use protclass_features::gapped::GappedDipeptides;
//! use protclass_seq::Sequence;
//!
//! let terms = GappedDipeptides::default();
//! let table = terms.table(&["MKKIACLSALAAVLAFTAG".parse::<Sequence>()?], &[]);
//! assert_eq!(table.ncols(), 5600);
//! assert_eq!(terms.terms().nth(15).unwrap().to_string(), "A1C");
//! # Ok::<(), protclass_seq::SequenceError>(())
//! ```

mod kernel;
mod term;

use protclass_math::Table;
use protclass_seq::{Profile, RESIDUE_COUNT, Sequence};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use kernel::{BLOSUM_WEIGHTS, Scratch, weight_of};
pub use term::Term;

/// What each pair of positions adds to a term.
///
/// ```
/// use protclass_features::gapped::{GappedDipeptides, Weighting};
///
/// let counts = GappedDipeptides::default().with_weighting(Weighting::Counts);
/// assert_eq!(counts.row(&"AAA".parse()?, None)[..3], [2.0, 1.0, 0.0]);
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Weighting {
    /// The product of the two positions' profile scores, each through the logistic function. A
    /// protein's terms are then divided by their sum.
    #[default]
    Tfpssm,
    /// One, for the two residues that are there. Profiles and unknown residues are ignored.
    Counts,
}

/// A set of gapped-dipeptide terms and their weighting. The module has an example.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GappedDipeptides {
    /// The most residues between head and tail. The default is 13.
    pub max_gap: u8,
    /// How pairs are weighted.
    pub weighting: Weighting,
    /// If set, only this many residues from the N-terminus count.
    pub prefix: Option<usize>,
}

impl Default for GappedDipeptides {
    fn default() -> Self {
        Self { max_gap: 13, weighting: Weighting::Tfpssm, prefix: None }
    }
}

impl GappedDipeptides {
    /// Sets the largest gap.
    #[must_use]
    pub fn with_max_gap(self, max_gap: u8) -> Self {
        Self { max_gap, ..self }
    }

    /// Sets the weighting.
    #[must_use]
    pub fn with_weighting(self, weighting: Weighting) -> Self {
        Self { weighting, ..self }
    }

    /// Counts only the first `residues` of each protein.
    #[must_use]
    pub fn with_prefix(self, residues: usize) -> Self {
        Self { prefix: Some(residues), ..self }
    }

    /// The number of terms.
    pub fn term_count(&self) -> usize {
        RESIDUE_COUNT * RESIDUE_COUNT * self.gaps()
    }

    /// The terms in column order: by head, then tail, then gap.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = Term> + use<> {
        let gaps = self.gaps();
        (0..self.term_count()).map(move |column| Term::at(column, gaps))
    }

    /// One protein's terms, from its profile or, without one, from its residues' BLOSUM62 rows.
    /// A protein too short to have a pair gives zeros.
    pub fn row(&self, sequence: &Sequence, profile: Option<&Profile>) -> Vec<f32> {
        let mut row = vec![0.0; self.term_count()];
        self.fill(sequence, profile, &mut Scratch::default(), &mut row);
        row
    }

    /// A [`row`](Self::row) for each sequence, in parallel. `profiles` is matched by position, and
    /// may be empty.
    pub fn table(
        &self,
        sequences: &[impl AsRef<Sequence>],
        profiles: &[Option<Profile>],
    ) -> Table<f32> {
        self.table_of(&sequences.iter().map(AsRef::as_ref).collect::<Vec<_>>(), profiles)
    }

    /// Where a term lies along a protein: its unscaled weight with the head at each position.
    pub fn along(&self, term: Term, sequence: &Sequence, profile: Option<&Profile>) -> Vec<f32> {
        let weight = |position: usize, residue: usize| match (self.weighting, profile) {
            (Weighting::Counts, _) => f32::from(usize::from(sequence.codes()[position]) == residue),
            (_, Some(profile)) => weight_of(profile.rows()[position].scores[residue]),
            (_, None) => BLOSUM_WEIGHTS[usize::from(sequence.codes()[position])][residue],
        };
        let len = match (self.weighting, profile) {
            (Weighting::Tfpssm, Some(profile)) => profile.len(),
            _ => sequence.len(),
        };
        let ((head, tail), step) = (term.codes(), term.gap() + 1);
        let heads = 0..self.counted(len).saturating_sub(step);
        heads.map(|position| weight(position, head) * weight(position + step, tail)).collect()
    }

    fn gaps(&self) -> usize {
        usize::from(self.max_gap) + 1
    }

    fn counted(&self, len: usize) -> usize {
        self.prefix.map_or(len, |prefix| prefix.min(len))
    }

    fn table_of(&self, sequences: &[&Sequence], profiles: &[Option<Profile>]) -> Table<f32> {
        let mut table = Table::zeros(sequences.len(), self.term_count());
        let rows = table.as_mut_slice().par_chunks_mut(self.term_count()).enumerate();
        rows.for_each_init(Scratch::default, |scratch, (index, row)| {
            self.fill(sequences[index], profiles.get(index).and_then(Option::as_ref), scratch, row);
        });
        table
    }

    fn fill(
        &self,
        sequence: &Sequence,
        profile: Option<&Profile>,
        scratch: &mut Scratch,
        row: &mut [f32],
    ) {
        let codes = &sequence.codes()[..self.counted(sequence.len())];
        match (self.weighting, profile) {
            (Weighting::Counts, _) => scratch.counts(codes, row),
            (_, Some(profile)) => {
                scratch.profile_terms(&profile.rows()[..self.counted(profile.len())], row)
            }
            (_, None) => scratch.sequence_terms(codes, row),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use protclass_seq::ProfileRow;

    use super::*;

    fn naive(terms: &GappedDipeptides, profile: &Profile) -> Vec<f64> {
        let rows = &profile.rows()[..terms.counted(profile.len())];
        let weight = |row: &ProfileRow, residue: usize| match terms.weighting {
            Weighting::Counts => f64::from(usize::from(row.residue) == residue),
            Weighting::Tfpssm => 1.0 / (1.0 + (-f64::from(row.scores[residue])).exp()),
        };
        let sum = |term: Term| -> f64 {
            let (head, tail) = term.codes();
            rows.iter()
                .zip(rows.iter().skip(term.gap() + 1))
                .map(|(a, b)| weight(a, head) * weight(b, tail))
                .sum()
        };
        let sums: Vec<f64> = terms.terms().map(sum).collect();
        let total: f64 = sums.iter().sum();
        let scale = if terms.weighting == Weighting::Tfpssm && total > 0.0 { total } else { 1.0 };
        sums.iter().map(|sum| sum / scale).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn terms_match_their_definition(
            positions in prop::collection::vec((0..21_u8, prop::array::uniform20(-12..12_i8)), 0..50),
            max_gap in 0..36_u8,
            prefix in prop::option::of(0..40_usize),
            weighting in prop::sample::select(vec![Weighting::Tfpssm, Weighting::Counts]),
        ) {
            let terms = GappedDipeptides { max_gap, weighting, prefix };
            let sequence = Sequence::from_codes(positions.iter().map(|position| position.0)).unwrap();
            let rows = positions.iter().map(|&(residue, scores)| ProfileRow { residue, scores, ..Default::default() });
            let profile = Profile::new(rows.collect());
            let table = terms.table(&[&sequence, &sequence], &[Some(profile.clone())]);
            for (row, profile) in table.rows().zip([profile, Profile::from_sequence(&sequence)]) {
                for (&fast, plain) in row.iter().zip(naive(&terms, &profile)) {
                    prop_assert!((f64::from(fast) - plain).abs() <= 1e-5 * plain, "{fast} {plain}");
                }
            }
        }
    }

    #[test]
    fn a_term_lies_where_its_residues_are() {
        let terms = GappedDipeptides::default().with_weighting(Weighting::Counts);
        let term = terms.terms().find(|term| term.to_string() == "W1C").unwrap();
        assert_eq!(terms.along(term, &"AWACW".parse().unwrap(), None), [0.0, 1.0, 0.0]);
    }
}
