//! Physical properties of residues, followed along the chain.

use protclass_seq::RESIDUE_COUNT;

use super::scales::{OILINESS, Scale};

pub(super) const PROPERTIES: [&str; COUNT] =
    ["oily", "charge", "size", "aromatic", "turn", "proline", "branched", "metal_binding"];
const COUNT: usize = 8;
type Properties = [f32; COUNT];

/// Each property with a weight that gives it a spread in keeping with its importance.
#[rustfmt::skip]
const SCALES: [(Scale, f32); COUNT] = [
    (OILINESS, 1.4),
    (Scale::new(&[("KR", 1.0), ("H", 0.3), ("DE", -1.0)], 0.0), 1.7),
    (Scale::new(&[("G", -1.6), ("A", -1.2), ("S", -1.1), ("C", -0.6), ("DPT", -0.4), ("N", -0.2), ("V", -0.1),
                  ("EQ", 0.2), ("HILM", 0.4), ("K", 0.5), ("RF", 0.9), ("Y", 1.0), ("W", 1.4)], 0.0), 1.1),
    (Scale::new(&[("WY", 1.0), ("F", 0.8), ("H", 0.5)], 0.0), 2.2),
    (Scale::new(&[("G", 1.0), ("N", 0.5), ("D", 0.4), ("AELMQKR", -0.3)], 0.0), 2.0),
    (Scale::any_of("P"), 3.0),
    (Scale::new(&[("T", 1.0), ("VI", 0.8), ("S", 0.5), ("N", 0.3), ("LAE", -0.3)], 0.0), 1.8),
    (Scale::new(&[("C", 1.0), ("H", 0.4)], 0.0), 3.2),
];

/// The properties of each residue code, less their mean over the known residues of `codes`.
/// The unknown residue has none.
fn centred_on(codes: impl Iterator<Item = u8>) -> [Properties; RESIDUE_COUNT + 1] {
    let mut counts = [0_u32; RESIDUE_COUNT + 1];
    codes.for_each(|code| counts[usize::from(code)] += 1);
    let known = counts[..RESIDUE_COUNT].iter().sum::<u32>().max(1) as f32;
    let mut table = [[0.0; COUNT]; RESIDUE_COUNT + 1];
    for (property, (scale, weight)) in SCALES.iter().enumerate() {
        let codes = 0..RESIDUE_COUNT as u8;
        let total: f32 = codes.clone().zip(counts).map(|(code, n)| scale.of(code) * n as f32).sum();
        for (code, row) in codes.zip(&mut table) {
            row[property] = weight * (scale.of(code) - total / known);
        }
    }
    table
}

fn add_scaled(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// The farthest apart that two correlated residues lie: about three turns of a helix.
pub(super) const LAGS: usize = 10;

/// Covariances in (first property, lag, second property) order.
pub(super) fn correlations(codes: &[u8], out: &mut [f32]) {
    let table = centred_on(codes.iter().copied());
    let padding = [[0.0; COUNT]; LAGS];
    let chain: Vec<Properties> =
        codes.iter().map(|&code| table[usize::from(code)]).chain(padding).collect();
    // Summing what follows each kind of residue first leaves one multiplication a kind, not a residue.
    let mut following = [[0.0; LAGS * COUNT]; RESIDUE_COUNT + 1];
    for (&code, window) in codes.iter().zip(chain[1..].windows(LAGS)) {
        add_scaled(&mut following[usize::from(code)], window.as_flattened(), 1.0);
    }
    // Dividing by the root of the length keeps the noise the same in short and long chains.
    let norm = 1.0 / (codes.len() as f32 + 100.0).sqrt();
    for (properties, following) in table.iter().zip(&following) {
        for (property, out) in properties.iter().zip(out.chunks_exact_mut(LAGS * COUNT)) {
            add_scaled(out, following, property * norm);
        }
    }
}

/// Distances from an end around which properties are averaged. They spread out away from the end,
/// where signals shift more from one protein to the next.
pub(super) const N_KNOTS: [usize; 9] = [1, 2, 5, 10, 16, 24, 34, 50, 79];
pub(super) const MATURE_KNOTS: [usize; 5] = [0, 3, 10, 25, 59];
pub(super) const C_KNOTS: [usize; 7] = [0, 1, 2, 4, 10, 20, 39];

/// Shares each residue's properties between the two knots around it; (knot, property) order.
pub(super) fn along<'a>(
    codes: impl Iterator<Item = &'a u8>,
    knots: &[usize],
    weight: f32,
    out: &mut [f32],
) {
    let table = centred_on(0..RESIDUE_COUNT as u8);
    let (out, _) = out.as_chunks_mut::<COUNT>();
    let mut before = 0;
    for (at, &code) in codes.enumerate().take(knots[knots.len() - 1] + 1).skip(knots[0]) {
        before += usize::from(at > knots[before + 1]);
        let onward = (at - knots[before]) as f32 / (knots[before + 1] - knots[before]) as f32;
        add_scaled(&mut out[before], &table[usize::from(code)], 1.0 - onward);
        add_scaled(&mut out[before + 1], &table[usize::from(code)], onward);
    }
    for (knot, sums) in out.iter_mut().enumerate() {
        let span = knots[(knot + 1).min(knots.len() - 1)] - knots[knot.saturating_sub(1)];
        let factor = weight / (span as f32 / 2.0).max(1.0).sqrt();
        sums.iter_mut().for_each(|sum| *sum *= factor);
    }
}
