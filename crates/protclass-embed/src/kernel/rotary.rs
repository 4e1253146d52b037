use fearless_simd::prelude::*;

use super::{LANES, Lanes, lanes::parts};

/// The cosine and sine of each position's angles.
#[derive(Debug, Clone)]
pub(crate) struct Rotary {
    pub(super) head_width: usize,
    /// Block after block; within one, frequency after frequency.
    turns: Vec<[Lanes; 2]>,
}

impl Rotary {
    pub(crate) fn new(frequencies: &[f32], tokens: usize) -> Self {
        let mut turns = Vec::new();
        for first in (0..tokens).step_by(LANES) {
            turns.extend(frequencies.iter().map(|frequency| {
                let angle = |lane| f64::from((first + lane) as f32 * frequency);
                [f64::cos, f64::sin].map(|wave| Lanes::from_fn(|lane| wave(angle(lane)) as f32))
            }));
        }
        Self { head_width: 2 * frequencies.len(), turns }
    }

    /// Rotates one head's queries or keys for the positions in `block`.
    #[inline(always)]
    pub(super) fn turn<S: Simd>(&self, simd: S, block: usize, head: &mut [Lanes]) {
        let (front, back) = head.split_at_mut(self.head_width / 2);
        let turns = &self.turns[block * front.len()..];
        for ((front, back), [cos, sin]) in front.iter_mut().zip(back).zip(turns) {
            for at in parts::<S>() {
                let (x, y) = (front.load(simd, at), back.load(simd, at));
                let (cos, sin) = (cos.load(simd, at), sin.load(simd, at));
                front.store::<S>(at, x * cos - y * sin);
                back.store::<S>(at, y * cos + x * sin);
            }
        }
    }
}
