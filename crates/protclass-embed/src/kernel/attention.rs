//! Self-attention with rotary positions.
//!
//! Keys are taken a chunk at a time and the chunks' softmaxes merged, so the scores stay in the
//! first-level cache and memory is linear in the length.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    GROUP, LANES, Lanes, Rotary,
    lanes::{parts, splat},
    product::{Word, product},
    quantise::{TINY, pack, pack_signed, range},
    softmax::{merge, share, weigh},
};
use crate::Precision;

/// Quantised, a chunk's sum of weight times value is at most 128 * 2^14 * 1023, which fits 31 bits.
const CHUNK: usize = 128;
const VALUE_LIMIT: f32 = 1023.0;

/// Each block of `projections` holds its tokens' queries, keys and values. Replaces the queries
/// with the result, and overwrites the rest.
pub(crate) fn attend(
    level: Level,
    precision: Precision,
    rotary: &Rotary,
    tokens: usize,
    projections: &mut [Lanes],
) {
    match precision {
        Precision::Full => {
            dispatch!(level, simd => all_heads(simd, Word::Float, rotary, tokens, projections));
        }
        Precision::Quantised => {
            dispatch!(level, simd => all_heads(simd, Word::Pair, rotary, tokens, projections));
        }
    }
}

/// The values with one channel in each lane, as the product takes its weights.
struct Values {
    /// For each run of [`LANES`] channels, `stride` entries.
    panels: Vec<Lanes>,
    stride: usize,
    /// What one unit of each channel is worth.
    steps: Vec<f32>,
}

#[inline(always)]
fn transpose_values<S: Simd>(simd: S, word: Word, projections: &[Lanes], width: usize) -> Values {
    let stride = projections.len() / (3 * width) * LANES;
    let (mut panels, mut steps) = (Vec::with_capacity(width / LANES * stride), vec![1.0; width]);
    for first in (0..width).step_by(LANES) {
        let start = panels.len();
        for block in projections.chunks_exact(3 * width) {
            let square = &block[2 * width + first..][..LANES];
            for token in 0..LANES {
                panels.push(Lanes::from_fn(|channel| square[channel].get(token)));
            }
        }
        if word == Word::Pair {
            let found = pack_signed(simd, word, &mut panels[start..], VALUE_LIMIT);
            (0..LANES).for_each(|lane| steps[first + lane] = found.get(lane));
        }
    }
    Values { panels, stride, steps }
}

#[inline(always)]
fn all_heads<S: Simd>(
    simd: S,
    word: Word,
    rotary: &Rotary,
    tokens: usize,
    projections: &mut [Lanes],
) {
    let (blocks, head_width) = (tokens.div_ceil(LANES), rotary.head_width);
    let width = projections.len() / (3 * blocks);
    let depth = head_width / word.count();
    // The largest queries and keys whose dot product fits 31 bits.
    let limit = (i32::MAX as usize / head_width).isqrt() as f32 - 1.0;
    let values = transpose_values(simd, word, projections, width);
    let mut keys = vec![Lanes::default(); blocks * head_width];
    let mut query = vec![Lanes::default(); head_width];
    let mut scores = vec![Lanes::default(); CHUNK];
    let mut sums = [Lanes::default(); GROUP];

    for head in (0..width).step_by(head_width) {
        for (block, keys) in keys.chunks_exact_mut(head_width).enumerate() {
            keys.copy_from_slice(&projections[(3 * block + 1) * width + head..][..head_width]);
            rotary.turn(simd, block, keys);
        }
        let key_step = if word == Word::Pair { pack_keys(simd, &mut keys, limit) } else { 1.0 };
        let key_scale = key_step / (head_width as f32).sqrt();

        for (block, projections) in projections.chunks_exact_mut(3 * width).enumerate() {
            let out = &mut projections[head..head + head_width];
            query.copy_from_slice(out);
            rotary.turn(simd, block, &mut query);
            let mut scales = Lanes::from_fn(|_| key_scale);
            if word == Word::Pair {
                let steps = pack_signed(simd, word, &mut query, limit);
                scales = Lanes::from_fn(|lane| steps.get(lane) * key_scale);
            }

            out.fill(Lanes::default());
            let (mut top, mut total) = (Lanes::from_fn(|_| f32::MIN), Lanes::default());
            for start in (0..tokens).step_by(CHUNK) {
                let count = CHUNK.min(tokens - start);
                let panels = scores[..count.next_multiple_of(GROUP)].chunks_mut(LANES);
                for (panel, scores) in (start / LANES..).zip(panels) {
                    product(simd, word, &query[..depth], &keys[panel * depth..], 0, scores);
                }
                let (chunk_top, chunk_total) = weigh(simd, word, &mut scores, count, &scales);
                let weights = &scores[..count.div_ceil(word.count())];

                let new_top = Lanes::from_fn(|lane| top.get(lane).max(chunk_top.get(lane)));
                let (old, new) = (share(&top, &new_top), share(&chunk_top, &new_top));
                top = new_top;
                merge(simd, &mut total, &old, &chunk_total, &new);
                for (group, out) in out.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                    let first = head + group * GROUP;
                    let values = &values.panels[first / LANES * values.stride..];
                    let values = &values[start / word.count()..];
                    product(simd, word, weights, values, first % LANES, &mut sums);
                    for (out, sum) in out.iter_mut().zip(&sums) {
                        merge(simd, out, &old, sum, &new);
                    }
                }
            }
            for at in parts::<S>() {
                let scale = splat(simd, 1.0) / total.load(simd, at);
                for (out, &step) in out.iter_mut().zip(&values.steps[head..]) {
                    out.store::<S>(at, out.load(simd, at) * scale * step);
                }
            }
        }
    }
}

/// Packs all of a head's keys on one scale, so that a query's scores can be compared as they are.
#[inline(always)]
fn pack_keys<S: Simd>(simd: S, keys: &mut [Lanes], limit: f32) -> f32 {
    let mut largest = TINY;
    for at in parts::<S>() {
        let (low, high) = range(simd, keys, at);
        largest = largest.max(high.max(-low).reduce_max());
    }
    for at in parts::<S>() {
        pack(simd, Word::Pair, keys, at, splat(simd, 0.0), splat(simd, largest / limit));
    }
    largest / limit
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest difference between the precisions, for queries, keys and values of `value(i)`.
    fn disagreement(tokens: usize, value: fn(usize) -> f32) -> f32 {
        let rotary = Rotary::new(&[0.3; 8], tokens);
        let [full, quantised] = [Precision::Full, Precision::Quantised].map(|precision| {
            let entries = 0..tokens.div_ceil(LANES) * 96;
            let mut all: Vec<_> =
                entries.map(|i| Lanes::from_fn(|lane| value(i * LANES + lane))).collect();
            attend(Level::new(), precision, &rotary, tokens, &mut all);
            all.chunks(96).flat_map(|block| block[..32].to_vec()).collect::<Vec<_>>()
        });
        let pairs = full.iter().zip(&quantised);
        let errors = pairs.flat_map(|(a, b)| (0..LANES).map(|i| (a.get(i) - b.get(i)).abs()));
        errors.max_by(f32::total_cmp).unwrap()
    }

    #[test]
    fn integers_follow_floats() {
        for tokens in [2, 33, 129, 300] {
            assert!(disagreement(tokens, |i| 2.0 * ((i * i) as f64).sin() as f32) < 0.005);
        }
    }

    #[test]
    fn even_weights_on_the_largest_values_do_not_overflow() {
        assert!(disagreement(256, |i| if i / LANES % 96 < 64 { 0.0 } else { -3.0 }) < 1e-5);
    }
}
