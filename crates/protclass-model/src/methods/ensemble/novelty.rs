use serde::{Deserialize, Serialize};

use super::weighing::{CHANCE_BITS, Clues};

/// A homologue with this many bits is support enough in any model.
const AMPLE_BITS: f64 = 100.0;
/// Support as weak as that of this share of the references is half way to unheard of.
const RARE: f64 = 0.02;
/// The share of the probability that is spread evenly for a protein like no reference.
const MOST_DOUBT: f64 = 0.5;

/// Doubt about proteins from outside what a model knows.
///
/// If nearly all held-out references have a strong homologue, as kinases do, then a query without
/// one is probably in none of the classes, and no call should be sure.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Novelty {
    /// The best bit score of each held-out reference, ascending.
    best_bits: Vec<f32>,
}

impl Novelty {
    pub(super) fn new<'a>(held_out: impl Iterator<Item = &'a Clues>) -> Self {
        let mut best_bits: Vec<f32> = held_out.map(|clues| clues.best_bits() as f32).collect();
        best_bits.sort_by(f32::total_cmp);
        Self { best_bits }
    }

    /// Evens out `scores` without changing their order.
    pub(super) fn temper(&self, scores: &mut [f64], clues: &Clues) {
        if clues.best_bits() < AMPLE_BITS {
            let alike = 2.0 * clues.best_bits().max(CHANCE_BITS);
            let as_weak = self.best_bits.partition_point(|&bits| f64::from(bits) <= alike);
            let rate = (as_weak as f64 + 0.5) / (self.best_bits.len() + 1) as f64;
            let doubt = MOST_DOUBT / (1.0 + (rate / RARE).powi(2));
            let even = doubt / scores.len() as f64;
            scores.iter_mut().for_each(|score| *score = (1.0 - doubt) * *score + even);
        }
    }
}
