use fearless_simd::prelude::*;

/// The tokens in a block.
pub(crate) const LANES: usize = 32;

/// Adding this rounds a small float to an integer and leaves it in the low bits, in two's
/// complement.
pub(super) const ROUND: f32 = 12_582_912.0;

/// One 32-bit word for each token of a block: a float, or two or four packed integers.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(super) [i32; LANES]);

/// The first lane of each native vector.
#[inline(always)]
pub(super) fn parts<S: Simd>() -> impl Iterator<Item = usize> {
    (0..LANES / S::f32s::LEN).map(|part| part * S::f32s::LEN)
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, value: f32) -> S::f32s {
    S::f32s::splat(simd, value)
}

impl Lanes {
    #[inline(always)]
    pub(crate) fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut lanes = Self::default();
        for (lane, word) in lanes.0.iter_mut().enumerate() {
            *word = value(lane).to_bits().cast_signed();
        }
        lanes
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> f32 {
        f32::from_bits(self.0[lane].cast_unsigned())
    }

    #[inline(always)]
    pub(super) fn words<S: Simd>(&self, simd: S, at: usize) -> S::i32s {
        S::i32s::from_slice(simd, &self.0[at..at + S::i32s::LEN])
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, at: usize) -> S::f32s {
        self.words(simd, at).bitcast()
    }

    #[inline(always)]
    pub(super) fn store_words<S: Simd>(&mut self, at: usize, words: S::i32s) {
        words.store_slice(&mut self.0[at..at + S::i32s::LEN]);
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, at: usize, values: S::f32s) {
        self.store_words::<S>(at, values.bitcast());
    }
}
