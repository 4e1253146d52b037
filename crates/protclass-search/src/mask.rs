//! Finds low-complexity stretches, which match too much to be of use as seeds.

use protclass_seq::UNKNOWN;

const WINDOW: usize = 12;
/// Of the 66 pairs of residues in a window, about 4 are equal in an ordinary protein.
const MAX_EQUAL_PAIRS: u32 = 17;

/// The sequence, with every residue of a low-complexity window made unknown.
pub(crate) fn masked(codes: &[u8]) -> Vec<u8> {
    let mut masked = codes.to_vec();
    let (mut counts, mut equal_pairs) = ([0; 32], 0);
    for (at, &code) in codes.iter().enumerate() {
        if at >= WINDOW {
            let leaving = &mut counts[usize::from(codes[at - WINDOW])];
            *leaving -= 1;
            equal_pairs -= *leaving;
        }
        equal_pairs += counts[usize::from(code)];
        counts[usize::from(code)] += 1;
        if equal_pairs > MAX_EQUAL_PAIRS {
            masked[(at + 1).saturating_sub(WINDOW)..=at].fill(UNKNOWN);
        }
    }
    masked
}
