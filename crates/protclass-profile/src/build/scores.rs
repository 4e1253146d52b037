//! From a column's weighted residues to its scores, in loops that the compiler vectorises.

use std::array::from_fn;
use std::f32::consts::{LN_2, LOG2_E};
use std::sync::OnceLock;

use protclass_seq::{BLOSUM62, ProfileRow, RESIDUE_COUNT, UNKNOWN};

/// A number for each residue code, then one for gaps, padded to whole vectors.
pub(super) type Lanes = [f32; 24];
type Residues = [f32; RESIDUE_COUNT];

/// Robinson and Robinson's (1991) residue frequencies, which BLAST uses, by code.
const BACKGROUND: Residues = [
    0.07805, 0.01925, 0.05364, 0.06295, 0.03856, 0.07377, 0.02199, 0.05142, 0.05744, 0.09019,
    0.02243, 0.04487, 0.05203, 0.04264, 0.05129, 0.07120, 0.05841, 0.06441, 0.01330, 0.03216,
];
/// The scale of BLOSUM62 on that background, in nats a unit.
const LAMBDA: f32 = 0.3176;

pub(super) struct Scorer {
    /// How much likelier than chance each residue is opposite each other.
    odds: [Residues; RESIDUE_COUNT],
}

impl Scorer {
    pub(super) fn get() -> &'static Self {
        static SCORER: OnceLock<Scorer> = OnceLock::new();
        let odds = |score: i8| (f64::from(LAMBDA) * f64::from(score)).exp() as f32;
        SCORER.get_or_init(|| Self { odds: from_fn(|code| BLOSUM62[code].map(odds)) })
    }

    /// Scores a column, in which what was seen counts for `trust` and BLOSUM62 for the rest.
    pub(super) fn row(&self, residue: u8, weights: &Lanes, trust: f32) -> ProfileRow {
        if residue == UNKNOWN {
            let scores = BLOSUM62[usize::from(UNKNOWN)];
            return ProfileRow { residue, scores, ..Default::default() };
        }
        let scale = 1.0 / sum(&weights[..RESIDUE_COUNT]);
        let seen: Residues = from_fn(|code| weights[code] * scale);
        let mut expected = Residues::default();
        let mut present =
            (0..RESIDUE_COUNT).fold(0, |set, code| set | u32::from(seen[code] > 0.0) << code);
        while present != 0 {
            let other = present.trailing_zeros() as usize;
            expected = from_fn(|code| expected[code] + seen[other] * self.odds[other][code]);
            present &= present - 1;
        }
        let odds: Residues = from_fn(|code| {
            trust * seen[code] * (1.0 / BACKGROUND[code]) + (1.0 - trust) * expected[code]
        });
        let logs: Residues = from_fn(|code| ln(odds[code]));
        let shares: Residues = from_fn(|code| odds[code] * BACKGROUND[code]);
        let terms: Residues = from_fn(|code| shares[code] * logs[code]);
        // Whole-number scores leave the shares a little off a sum of one.
        let total = sum(&shares);
        ProfileRow {
            residue,
            scores: from_fn(|code| round((logs[code] / LAMBDA).max(-99.0)).cast_signed()),
            percentages: from_fn(|code| round(100.0 * seen[code])),
            information: ((sum(&terms) / total - ln(total)) * LOG2_E).max(0.0),
        }
    }
}

/// The sum of a multiple of four numbers.
pub(super) fn sum(values: &[f32]) -> f32 {
    let add = |sums: [f32; 4], four: &[f32; 4]| from_fn(|lane| sums[lane] + four[lane]);
    let [a, b, c, d] = values.as_chunks().0.iter().fold([0.0; 4], add);
    (a + c) + (b + d)
}

/// The low byte of the nearest whole number. Unlike a cast, this vectorises.
fn round(value: f32) -> u8 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    (value + NO_FRACTION).to_bits() as u8
}

/// The logarithm of a positive number to 1e-5, with the same bits on every machine.
fn ln(value: f32) -> f32 {
    let bits = value.to_bits().cast_signed();
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits().cast_signed()) >> 23;
    let mantissa = f32::from_bits((bits - (exponent << 23)).cast_unsigned());
    // The series of 2 artanh(z).
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    exponent as f32 * LN_2 + z * (2.0 + z * z * (2.0 / 3.0 + z * z * 0.4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_is_close() {
        for value in (-300..300).map(|step| 1.07_f32.powi(step)) {
            assert!((ln(value) - value.ln()).abs() < 1e-5, "{value}");
        }
    }

    #[test]
    fn lambda_makes_blosum62_a_distribution() {
        let odds = &Scorer::get().odds;
        let row = |a: usize| (0..20).map(|b| BACKGROUND[b] * odds[a][b]).sum::<f32>();
        assert!((sum(&BACKGROUND) - 1.0).abs() < 1e-5);
        assert!(((0..20).map(|a| BACKGROUND[a] * row(a)).sum::<f32>() - 1.0).abs() < 1e-4);
    }
}
