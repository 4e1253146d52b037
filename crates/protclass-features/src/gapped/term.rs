use std::fmt;

use protclass_seq::{RESIDUE_COUNT, RESIDUES};
use serde::{Serialize, Serializer};

/// Two residues with a fixed number of others between them, written as `L3A`.
///
/// ```
/// let last = protclass_features::gapped::GappedDipeptides::default().terms().last().unwrap();
/// assert_eq!((last.head(), last.gap(), last.tail()), ('Y', 13, 'Y'));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term {
    head: u8,
    tail: u8,
    gap: u8,
}

impl Term {
    pub(super) fn at(column: usize, gaps: usize) -> Self {
        let pair = column / gaps;
        Self {
            head: (pair / RESIDUE_COUNT) as u8,
            tail: (pair % RESIDUE_COUNT) as u8,
            gap: (column % gaps) as u8,
        }
    }

    pub(super) fn codes(self) -> (usize, usize) {
        (self.head.into(), self.tail.into())
    }

    /// The first residue.
    pub fn head(self) -> char {
        RESIDUES[usize::from(self.head)].into()
    }

    /// The second residue.
    pub fn tail(self) -> char {
        RESIDUES[usize::from(self.tail)].into()
    }

    /// The number of residues between the two.
    pub fn gap(self) -> usize {
        self.gap.into()
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}{}", self.head(), self.gap, self.tail()))
    }
}

impl Serialize for Term {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
