//! The sums behind the terms. One vector holds sixteen gaps of a pair of residues, which is also
//! the order of the output.

use std::{array, sync::LazyLock};

use fearless_simd::{dispatch, f32x16, prelude::*};
use protclass_math::simd_level;
use protclass_seq::{BLOSUM62, ProfileRow, RESIDUE_COUNT};

const LANES: usize = 16;
const CODES: usize = RESIDUE_COUNT + 1;
const PAIRS: usize = RESIDUE_COUNT * RESIDUE_COUNT;

type Weights = [f32; RESIDUE_COUNT];
type Gaps = [f32; LANES];

static LOGISTIC: LazyLock<[f32; 256]> = LazyLock::new(|| {
    array::from_fn(|byte| 1.0 / (1.0 + protclass_math::exp(-f32::from(byte as u8 as i8))))
});

pub(super) static BLOSUM_WEIGHTS: LazyLock<[Weights; CODES]> =
    LazyLock::new(|| BLOSUM62.map(|row| row.map(weight_of)));

pub(super) fn weight_of(score: i8) -> f32 {
    LOGISTIC[usize::from(score as u8)]
}

/// Buffers that one thread reuses from protein to protein.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each head code and tail code, how often they occur at each gap.
    pairs: Vec<[Gaps; CODES]>,
    by_position: Vec<Weights>,
    by_residue: Vec<f32>,
}

impl Scratch {
    pub(super) fn counts(&mut self, codes: &[u8], row: &mut [f32]) {
        for first_gap in (0..row.len() / PAIRS).step_by(LANES) {
            self.count_pairs(codes, first_gap);
            for pair in 0..PAIRS {
                store(
                    &self.pairs[pair / RESIDUE_COUNT][pair % RESIDUE_COUNT],
                    pair,
                    first_gap,
                    row,
                );
            }
        }
    }

    /// Positions with the same residue have the same weights, so the terms are the pair counts
    /// multiplied by the weight matrix from both sides.
    pub(super) fn sequence_terms(&mut self, codes: &[u8], row: &mut [f32]) {
        let weights = &*BLOSUM_WEIGHTS;
        let gaps = row.len() / PAIRS;
        let masses = weights.map(|weights| weights.iter().sum::<f32>());
        let scale = inverse_total(codes.iter().map(|&code| masses[usize::from(code)]), gaps);
        for first_gap in (0..gaps).step_by(LANES) {
            self.count_pairs(codes, first_gap);
            let pairs = &mut self.pairs[..CODES];
            dispatch!(simd_level(), simd => {
                for counts in &mut *pairs {
                    let by_tail = weighted_sums(simd, weights, #[inline(always)] |code| &counts[code], scale);
                    counts[..RESIDUE_COUNT].copy_from_slice(&by_tail);
                }
                #[expect(clippy::needless_range_loop, reason = "it goes down a column")]
                for tail in 0..RESIDUE_COUNT {
                    let by_head = weighted_sums(simd, weights, #[inline(always)] |code| &pairs[code][tail], 1.0);
                    store_heads(&by_head, tail, first_gap, row);
                }
            });
        }
    }

    pub(super) fn profile_terms(&mut self, profile: &[ProfileRow], row: &mut [f32]) {
        let (gaps, logistic) = (row.len() / PAIRS, &*LOGISTIC);
        self.by_position.clear();
        self.by_position.extend(
            profile.iter().map(|row| row.scores.map(|score| logistic[usize::from(score as u8)])),
        );
        let weights = &self.by_position[..];
        let scale = inverse_total(weights.iter().map(|weights| weights.iter().sum()), gaps);
        let tails = &mut self.by_residue;
        for tail in 0..RESIDUE_COUNT {
            tails.clear();
            tails.extend(weights.iter().map(|weights| weights[tail]));
            tails.resize(weights.len() + gaps + LANES, 0.0);
            for first_gap in (0..gaps).step_by(LANES) {
                let tails = &tails[first_gap + 1..];
                let by_head = dispatch!(simd_level(), simd => {
                    weighted_sums(simd, weights, #[inline(always)] |position| &tails[position..][..LANES], scale)
                });
                store_heads(&by_head, tail, first_gap, row);
            }
        }
    }

    fn count_pairs(&mut self, codes: &[u8], first_gap: usize) {
        self.pairs.clear();
        self.pairs.resize(CODES, [[0.0; LANES]; CODES]);
        for (position, &head) in codes.iter().enumerate() {
            let counts = &mut self.pairs[usize::from(head)];
            let tails = codes.get(position + first_gap + 1..).unwrap_or_default();
            let mut count =
                |(gap, &tail): (usize, &u8)| counts[usize::from(tail).min(CODES - 1)][gap] += 1.0;
            match tails.first_chunk::<LANES>() {
                Some(unrolled) => unrolled.iter().enumerate().for_each(&mut count),
                None => tails.iter().enumerate().for_each(&mut count),
            }
        }
    }
}

/// One over the sum of all terms, from the summed weights of each position; zero if there are none.
fn inverse_total(masses: impl Iterator<Item = f32> + Clone, gaps: usize) -> f32 {
    let mut leaving = std::iter::repeat_n(0.0, gaps).chain(masses.clone());
    let (mut heads, mut total) = (0.0_f64, 0.0_f64);
    for mass in masses {
        total += heads * f64::from(mass);
        heads += f64::from(mass) - f64::from(leaving.next().unwrap_or_default());
    }
    if total > 1e-30 { total.recip() as f32 } else { 0.0 }
}

/// For each residue, `scale` times the sum over k of `weights[k][residue] * vector(k)`.
#[inline(always)]
fn weighted_sums<'a, S: Simd>(
    simd: S,
    weights: &[Weights],
    vector: impl Fn(usize) -> &'a [f32],
    scale: f32,
) -> [Gaps; RESIDUE_COUNT] {
    // Five sums fill the registers of AVX2, and hide the latency of a multiply-add.
    const AT_ONCE: usize = 5;
    let mut out = [[0.0; LANES]; RESIDUE_COUNT];
    for first in (0..RESIDUE_COUNT).step_by(AT_ONCE) {
        let mut sums = [f32x16::splat(simd, 0.0); AT_ONCE];
        for (k, weights) in weights.iter().enumerate() {
            let vector = f32x16::from_slice(simd, vector(k));
            for (sum, &weight) in sums.iter_mut().zip(&weights[first..]) {
                *sum = vector.mul_add(f32x16::splat(simd, weight), *sum);
            }
        }
        for (out, sum) in out[first..].iter_mut().zip(sums) {
            (sum * scale).store_slice(out);
        }
    }
    out
}

#[inline(always)]
fn store_heads(by_head: &[Gaps; RESIDUE_COUNT], tail: usize, first_gap: usize, row: &mut [f32]) {
    for (head, values) in by_head.iter().enumerate() {
        store(values, head * RESIDUE_COUNT + tail, first_gap, row);
    }
}

#[inline(always)]
fn store(values: &Gaps, pair: usize, first_gap: usize, row: &mut [f32]) {
    let gaps = row.len() / PAIRS;
    let len = LANES.min(gaps - first_gap);
    row[pair * gaps + first_gap..][..len].copy_from_slice(&values[..len]);
}
