//! The one matrix product behind the linear layers and both halves of attention.

use fearless_simd::prelude::*;

use super::{LANES, Lanes};

/// A product's outputs come in multiples of this.
pub(crate) const GROUP: usize = 8;

/// The words in one pass, so that its inputs and weights stay in the first-level cache.
const DEPTH: usize = 80;

/// What a 32-bit word holds. Always passed as a constant, so each use compiles to its own loop.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Word {
    Float,
    /// Two signed 16-bit integers.
    Pair,
    /// Four bytes: unsigned in the inputs, signed in the weights. AVX-512 only.
    Quad,
}

impl Word {
    /// The fastest form for 8-bit values. The sums are exact, so both forms give the same ones.
    #[inline(always)]
    pub(super) fn for_bytes<S: Simd>() -> Self {
        if cfg!(target_arch = "x86_64") && S::i32s::LEN == 16 { Self::Quad } else { Self::Pair }
    }

    /// The number of values in a word.
    #[inline(always)]
    pub(super) fn count(self) -> usize {
        match self {
            Self::Float => 1,
            Self::Pair => 2,
            Self::Quad => 4,
        }
    }
}

/// Sets each lane of `out[j]` to the dot product, as a float, of that lane of `inputs` with lane
/// `first + j` of `weights`.
#[inline(always)]
pub(super) fn product<S: Simd>(
    simd: S,
    word: Word,
    inputs: &[Lanes],
    weights: &[Lanes],
    first: usize,
    out: &mut [Lanes],
) {
    // As many sums at once as the registers can hold.
    if S::i32s::LEN == 16 || cfg!(target_arch = "aarch64") {
        tiles::<S, GROUP>(simd, word, inputs, weights, first, out);
    } else {
        tiles::<S, 4>(simd, word, inputs, weights, first, out);
    }
}

#[inline(always)]
fn tiles<S: Simd, const ROWS: usize>(
    simd: S,
    word: Word,
    inputs: &[Lanes],
    weights: &[Lanes],
    first: usize,
    out: &mut [Lanes],
) {
    let len = S::i32s::LEN;
    for (pass, words) in inputs.chunks(DEPTH).enumerate() {
        let weights = &weights[pass * DEPTH..];
        let convert = word != Word::Float && (pass + 1) * DEPTH >= inputs.len();
        for (tile, out) in out.as_chunks_mut::<ROWS>().0.iter_mut().enumerate() {
            // The clamp changes nothing, but takes the bounds checks out of the loop.
            let first = (first + tile * ROWS).min(LANES - ROWS);
            for at in (0..LANES / (2 * len)).map(|pair| pair * 2 * len) {
                let mut sums = [[S::i32s::splat(simd, 0); 2]; ROWS];
                if pass > 0 {
                    for row in 0..ROWS {
                        sums[row] = [out[row].words(simd, at), out[row].words(simd, at + len)];
                    }
                }
                for (input, weights) in words.iter().zip(weights) {
                    let (low, high) = (input.words(simd, at), input.words(simd, at + len));
                    for (row, sums) in sums.iter_mut().enumerate() {
                        let weight = S::i32s::splat(simd, weights.0[first + row]);
                        sums[0] = multiply_add(simd, word, sums[0], low, weight);
                        sums[1] = multiply_add(simd, word, sums[1], high, weight);
                    }
                }
                for row in 0..ROWS {
                    out[row].store_words::<S>(at, settle::<S>(convert, sums[row][0]));
                    out[row].store_words::<S>(at + len, settle::<S>(convert, sums[row][1]));
                }
            }
        }
    }
}

#[inline(always)]
fn settle<S: Simd>(convert: bool, sum: S::i32s) -> S::i32s {
    if convert { sum.to_float::<S::f32s>().bitcast() } else { sum }
}

#[inline(always)]
pub(super) fn multiply_add<S: Simd>(
    simd: S,
    word: Word,
    sum: S::i32s,
    input: S::i32s,
    weight: S::i32s,
) -> S::i32s {
    match word {
        Word::Float => {
            let input: S::f32s = input.bitcast();
            input.mul_add(weight.bitcast::<S::f32s>(), sum.bitcast::<S::f32s>()).bitcast()
        }
        Word::Pair => {
            sum + input.bitcast::<S::i16s>().pairwise_dot_product(weight.bitcast::<S::i16s>())
        }
        Word::Quad => add_quads(simd, sum, input, weight),
    }
}

#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn add_quads<S: Simd>(simd: S, sum: S::i32s, input: S::i32s, weight: S::i32s) -> S::i32s {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        use fearless_simd::i32x16;
        fearless_simd::kernel!(
            #[inline(always)]
            fn vnni(avx512: Avx512, sum: &[i32], input: &[i32], weight: &[i32]) -> [i32; 16] {
                let sum = std::arch::x86_64::_mm512_dpbusd_epi32(
                    i32x16::from_slice(avx512, sum).into(),
                    i32x16::from_slice(avx512, input).into(),
                    i32x16::from_slice(avx512, weight).into(),
                );
                i32x16::simd_from(avx512, sum).into()
            }
        );
        let sum = vnni(avx512, sum.as_slice(), input.as_slice(), weight.as_slice());
        return S::i32s::from_slice(simd, &sum);
    }
    unreachable!("bytes are packed in fours only for AVX-512")
}
