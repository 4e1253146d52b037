//! Bit scores and e-values, corrected for composition.

use std::f64::consts::LN_2;

use protclass_seq::{RESIDUE_COUNT, UNKNOWN};

use crate::{
    Alignment, Operation,
    scoring::{GAP_OPEN, score},
};

/// The Karlin-Altschul parameters of BLOSUM62 with gap costs 11 and 1.
const LAMBDA: f64 = 0.267;
const K: f64 = 0.041;
/// The lambda of BLOSUM62 without gaps, between proteins of ordinary composition.
const UNGAPPED_LAMBDA: f64 = 0.3176;
/// Composition never scales a score by less, so that long repeats still find their copies.
const MIN_SCALE: f64 = 0.25;
/// Composition is counted over the alignment and this many residues on each side.
const FLANK: usize = 20;

/// The length of a chance alignment that is just significant.
const CHANCE_LENGTH: f64 = 150.0;
/// Roughly the percentage of each residue in proteins. Short regions are shrunk towards it.
const BACKGROUND: [i64; RESIDUE_COUNT] =
    [8, 2, 6, 6, 4, 7, 2, 5, 6, 9, 2, 5, 5, 4, 5, 7, 6, 7, 1, 3];
/// What a real residue counts beside them, so that the background is worth 20 residues.
const WEIGHT: i64 = 5;

const LOWEST_SCORE: i32 = -4;
/// The weight of each BLOSUM62 score, from the lowest.
type Histogram = [i64; 16];

pub(crate) fn evalue(bits: f32, query_len: usize, residues: u64) -> f64 {
    search_space(query_len, residues) * (-f64::from(bits)).exp2()
}

/// An alignment can't start too near the end of the query. The usual correction subtracts its
/// length; this one tends to that for long queries, and stays positive for short ones.
fn search_space(query_len: usize, residues: u64) -> f64 {
    let len = query_len as f64;
    len * len / (len + CHANCE_LENGTH) * residues as f64
}

/// The bit score that has the given e-value.
pub(crate) fn bits_for(evalue: f64, query_len: usize, residues: u64) -> f32 {
    (search_space(query_len, residues).log2() - evalue.log2()) as f32
}

/// No raw score below this reaches `bits`, since composition only ever lowers a score.
pub(crate) fn min_score(bits: f32) -> i32 {
    ((f64::from(bits) * LN_2 + K.ln()) / LAMBDA) as i32
}

/// The bit score of an alignment, with its substitution scores scaled to the composition of the
/// aligned regions (after Schäffer et al. 2001).
pub(crate) fn adjusted_bits(query: &[u8], target: &[u8], raw: i32, alignment: &Alignment) -> f32 {
    let gap_cost = |operation: &Operation| match *operation {
        Operation::Match(_) => 0,
        Operation::Insertion(len) | Operation::Deletion(len) => GAP_OPEN + len as i32,
    };
    let gaps = f64::from(alignment.operations.iter().map(gap_cost).sum::<i32>());
    let scale = scale(&chance_scores(query, target, alignment));
    let adjusted = (scale * (f64::from(raw) + gaps) - gaps).max(0.0);
    ((LAMBDA * adjusted - K.ln()) / LN_2) as f32
}

/// The scores of all pairs of residues from the two regions. The aligned pairs are left out, or
/// true homology would count as bias.
fn chance_scores(query: &[u8], target: &[u8], alignment: &Alignment) -> Histogram {
    let composition = |codes: &[u8], range: &std::ops::Range<usize>| {
        let mut counts = [0; 32];
        counts[..RESIDUE_COUNT].copy_from_slice(&BACKGROUND);
        let region = range.start.saturating_sub(FLANK)..codes.len().min(range.end + FLANK);
        codes[region].iter().for_each(|&code| counts[usize::from(code & 31)] += WEIGHT);
        counts
    };
    let query_counts: [i64; 32] = composition(query, &alignment.query_range);
    let target_counts = composition(target, &alignment.target_range);
    let mut histogram = Histogram::default();
    for (a, in_query) in (0..=UNKNOWN).zip(query_counts) {
        for (b, in_target) in (0..=UNKNOWN).zip(target_counts) {
            histogram[(score(a, b) - LOWEST_SCORE) as usize] += in_query * in_target;
        }
    }
    alignment.for_each_pair(query, |a, b| {
        histogram[(score(a, b) - LOWEST_SCORE) as usize] -= WEIGHT * WEIGHT
    });
    histogram
}

/// The lambda of these scores over the ordinary one, within `MIN_SCALE..=1`.
fn scale(histogram: &Histogram) -> f64 {
    // With x = e^lambda, lambda is the root above 1 of sum(weight * x^score) = sum(weight).
    let total = histogram.iter().sum::<i64>() as f64;
    let is_past_root = |x: f64| {
        let sum = histogram.iter().rev().fold(0.0, |sum, &weight| sum * x + weight as f64);
        sum > total * (x * x) * (x * x)
    };
    let (mut low, mut high) = ((MIN_SCALE * UNGAPPED_LAMBDA).exp(), UNGAPPED_LAMBDA.exp());
    if !is_past_root(high) {
        return 1.0;
    }
    for _ in 0..12 {
        let middle = (low + high) / 2.0;
        if is_past_root(middle) { high = middle } else { low = middle }
    }
    low.ln() / UNGAPPED_LAMBDA
}
