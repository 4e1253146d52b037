use serde::{Deserialize, Serialize};

use crate::{BLOSUM62, RESIDUE_COUNT, Sequence};

/// One position of a [`Profile`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct ProfileRow {
    /// The code of the protein's own residue.
    pub residue: u8,
    /// The log-odds score of each residue in half bits, by code.
    pub scores: [i8; RESIDUE_COUNT],
    /// The weighted share of each residue among the homologues in percent, by code.
    pub percentages: [u8; RESIDUE_COUNT],
    /// The information of the position in bits.
    pub information: f32,
}

/// A position-specific scoring matrix: one row of scores for each residue of a protein.
///
/// ```
/// let profile = protclass_seq::Profile::from_sequence(&"AW".parse()?);
/// assert_eq!(profile.rows()[0].scores[0], 4);
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile(Vec<ProfileRow>);

impl Profile {
    /// A profile of the given rows.
    pub fn new(rows: Vec<ProfileRow>) -> Self {
        Self(rows)
    }

    /// The profile of a protein without homologues: the BLOSUM62 row of each residue.
    pub fn from_sequence(sequence: &Sequence) -> Self {
        let row = |&residue: &u8| ProfileRow {
            residue,
            scores: BLOSUM62[usize::from(residue)],
            ..Default::default()
        };
        Self(sequence.codes().iter().map(row).collect())
    }

    /// The rows, from the N-terminus.
    pub fn rows(&self) -> &[ProfileRow] {
        &self.0
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The mean information per position in bits, or zero for an empty profile.
    pub fn mean_information(&self) -> f32 {
        self.0.iter().map(|row| row.information).sum::<f32>() / self.len().max(1) as f32
    }
}
