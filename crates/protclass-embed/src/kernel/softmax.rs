//! The softmax of one chunk of keys, and the merging of chunks.

use std::f32::consts::LOG2_E;

use fearless_simd::prelude::*;
use protclass_math::exp;

use super::{
    Lanes,
    lanes::{ROUND, parts, splat},
    product::{Word, multiply_add},
};

/// The largest quantised weight is two to this power.
const WEIGHT_BITS: f32 = 14.0;

/// Replaces the first `count` scores with weights in proportion to `e^(scale * score)`, packed as
/// `word`. Returns the largest exponent and the sum of the weights.
#[inline(always)]
pub(super) fn weigh<S: Simd>(
    simd: S,
    word: Word,
    scores: &mut [Lanes],
    count: usize,
    scales: &Lanes,
) -> (Lanes, Lanes) {
    if count % 2 == 1 {
        scores[count] = Lanes::from_fn(|_| f32::NEG_INFINITY);
    }
    let scores = &mut scores[..count.next_multiple_of(2)];
    let (mut tops, mut totals) = (Lanes::default(), Lanes::default());
    for at in parts::<S>() {
        let mut top = splat(simd, f32::MIN);
        for [a, b] in scores.as_chunks::<2>().0 {
            top = top.max(a.load(simd, at).max(b.load(simd, at)));
        }
        let scale = scales.load(simd, at);
        tops.store::<S>(at, top * scale);
        if word == Word::Pair {
            totals.store::<S>(at, integer_weights(simd, scores, at, top, scale));
        }
    }
    if word == Word::Float {
        for scores in &mut scores[..count] {
            let exponents = Lanes::from_fn(|lane| scores.get(lane) * scales.get(lane));
            *scores = share(&exponents, &tops);
            totals = Lanes::from_fn(|lane| totals.get(lane) + scores.get(lane));
        }
    }
    (tops, totals)
}

#[inline(always)]
fn integer_weights<S: Simd>(
    simd: S,
    scores: &mut [Lanes],
    at: usize,
    top: S::f32s,
    scale: S::f32s,
) -> S::f32s {
    let scale = scale * LOG2_E;
    let offset = splat(simd, WEIGHT_BITS) - top * scale;
    let ones = S::i32s::splat(simd, 0x0001_0001);
    let mut total = S::i32s::splat(simd, 0);
    for pair in 0..scores.len() / 2 {
        let even = scores[2 * pair].load(simd, at).mul_add_precise(scale, offset);
        let odd = scores[2 * pair + 1].load(simd, at).mul_add_precise(scale, offset);
        let packed = (exp2_rounded(simd, even) & 0xffff) | (exp2_rounded(simd, odd) << 16);
        total = multiply_add(simd, Word::Pair, total, packed, ones);
        scores[pair].store_words::<S>(at, packed);
    }
    total.to_float()
}

/// `2^x` to a relative 1e-4, rounded to an integer in the low 16 bits.
#[inline(always)]
fn exp2_rounded<S: Simd>(simd: S, x: S::f32s) -> S::i32s {
    // With a float's exponent bias added, the rounded bits shift into place as a power of two.
    const BIASED: f32 = ROUND + 127.0;
    let x = x.max(-2.0);
    let shifted = x + BIASED;
    let rest = x - (shifted - BIASED);
    let mut power = splat(simd, 0.055_171_67);
    for coefficient in [0.242_611_1, 0.693_261, 0.999_928_1] {
        power = power.mul_add_precise(rest, coefficient);
    }
    let twos: S::f32s = (shifted.bitcast::<S::i32s>() << 23).bitcast();
    power.mul_add_precise(twos, ROUND).bitcast()
}

/// `e^(top - overall)`, kept large enough that its products are never subnormal, which is slow.
#[inline(always)]
pub(super) fn share(top: &Lanes, overall: &Lanes) -> Lanes {
    Lanes::from_fn(
        #[inline(always)]
        |lane| exp((top.get(lane) - overall.get(lane)).max(-30.0)),
    )
}

/// `sum = sum * old + more * new`.
#[inline(always)]
pub(super) fn merge<S: Simd>(simd: S, sum: &mut Lanes, old: &Lanes, more: &Lanes, new: &Lanes) {
    for at in parts::<S>() {
        let kept = sum.load(simd, at) * old.load(simd, at);
        sum.store::<S>(at, kept + more.load(simd, at) * new.load(simd, at));
    }
}
