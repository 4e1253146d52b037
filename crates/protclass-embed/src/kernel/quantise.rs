//! From floats to packed integers, with one scale for each lane.

use fearless_simd::prelude::*;

use super::{
    Lanes,
    lanes::{ROUND, parts, splat},
    product::Word,
};

/// The channels that [`spread`] mixes.
pub(super) const MIXED: usize = 32;

/// Keeps the scale of an all-zero lane finite.
pub(super) const TINY: f32 = 1e-20;

/// The Walsh-Hadamard transform of each run of [`MIXED`] channels, in place.
///
/// A few channels are far larger than the rest and would take up the whole 8-bit range. Mixing
/// spreads them out, and mixing the weights too only multiplies each dot product by `MIXED`.
#[inline(always)]
pub(super) fn spread<S: Simd>(simd: S, channels: &mut [Lanes]) {
    for run in channels.as_chunks_mut::<MIXED>().0 {
        for at in parts::<S>() {
            for first in 0..4 {
                butterflies::<S, 8>(simd, run, at, first * 8, 1);
            }
            for first in 0..8 {
                butterflies::<S, 4>(simd, run, at, first, 8);
            }
        }
    }
}

#[inline(always)]
fn butterflies<S: Simd, const N: usize>(
    simd: S,
    run: &mut [Lanes; MIXED],
    at: usize,
    first: usize,
    stride: usize,
) {
    let mut values = [splat(simd, 0.0); N];
    for (i, value) in values.iter_mut().enumerate() {
        *value = run[first + i * stride].load(simd, at);
    }
    for stage in 0..N.ilog2() {
        let before = values;
        for (i, value) in values.iter_mut().enumerate() {
            let other = before[i ^ (1 << stage)];
            *value = if (i >> stage) & 1 == 0 { *value + other } else { other - *value };
        }
    }
    for (i, &value) in values.iter().enumerate() {
        run[first + i * stride].store::<S>(at, value);
    }
}

/// The least and the greatest value of each lane, with zero counted among them.
#[inline(always)]
pub(super) fn range<S: Simd>(simd: S, channels: &[Lanes], at: usize) -> (S::f32s, S::f32s) {
    let (mut low, mut high) = (splat(simd, 0.0), splat(simd, 0.0));
    for [a, b] in channels.as_chunks::<2>().0 {
        let (a, b) = (a.load(simd, at), b.load(simd, at));
        (low, high) = (low.min(a.min(b)), high.max(a.max(b)));
    }
    (low, high)
}

/// Packs `(value - origin) / step`, rounded, into the start of `channels`.
#[inline(always)]
pub(super) fn pack<S: Simd>(
    simd: S,
    word: Word,
    channels: &mut [Lanes],
    at: usize,
    origin: S::f32s,
    step: S::f32s,
) {
    let scale = splat(simd, 1.0) / step;
    let bits = 32 / word.count() as u32;
    let mask = S::i32s::splat(simd, (u32::MAX >> (32 - bits)).cast_signed());
    for target in 0..channels.len() / word.count() {
        let mut packed = S::i32s::splat(simd, 0);
        for place in 0..word.count() {
            let value = channels[target * word.count() + place].load(simd, at) - origin;
            let rounded: S::i32s = (value * scale + ROUND).bitcast();
            packed |= (rounded & mask) << (bits * place as u32);
        }
        channels[target].store_words::<S>(at, packed);
    }
}

/// Packs each lane as integers from `-limit` to `limit`, and returns what one unit is worth.
#[inline(always)]
pub(super) fn pack_signed<S: Simd>(
    simd: S,
    word: Word,
    channels: &mut [Lanes],
    limit: f32,
) -> Lanes {
    let mut steps = Lanes::default();
    for at in parts::<S>() {
        let (low, high) = range(simd, channels, at);
        let step = high.max(-low).max(TINY) / limit;
        pack(simd, word, channels, at, splat(simd, 0.0), step);
        steps.store::<S>(at, step);
    }
    steps
}
