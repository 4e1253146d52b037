//! BLOSUM62 with BLAST's gap costs.

use protclass_seq::{BLOSUM62, RESIDUE_COUNT, UNKNOWN};

/// A gap of `k` residues costs this plus `k`.
pub(crate) const GAP_OPEN: i32 = 11;

/// A code beyond the ends of a sequence, which no alignment crosses.
pub(crate) const BORDER: u8 = UNKNOWN + 1;

/// Its sides are a power of two, so that a masked code needs no bounds check.
pub(crate) static SCORES: [[i8; 32]; 32] = {
    let mut scores = [[i8::MIN; 32]; 32];
    let mut cell = 0;
    while cell < (RESIDUE_COUNT + 1).pow(2) {
        let (a, b) = (cell / (RESIDUE_COUNT + 1), cell % (RESIDUE_COUNT + 1));
        scores[a][b] = if b < RESIDUE_COUNT { BLOSUM62[a][b] } else { BLOSUM62[b][0] };
        cell += 1;
    }
    scores
};

#[inline(always)]
pub(crate) fn score(a: u8, b: u8) -> i32 {
    SCORES[usize::from(a & 31)][usize::from(b & 31)].into()
}
