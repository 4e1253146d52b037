use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    LANES, Lanes,
    lanes::{parts, splat},
    product::{Word, multiply_add, product},
    quantise::{MIXED, TINY, pack, pack_signed, range, spread},
};
use crate::Precision;

/// What becomes of a linear layer's result.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Finish {
    Store,
    StoreGelu,
    Add,
}

/// A matrix and a bias. Both sides are multiples of [`LANES`].
#[derive(Debug, Clone)]
pub(crate) struct Linear {
    /// For each run of [`LANES`] outputs, one entry an input.
    weights: Vec<Lanes>,
    bias: Vec<f32>,
    /// Made on first use, in the form for that call's level.
    quantised: OnceLock<Quantised>,
}

#[derive(Debug, Clone, Default)]
struct Quantised {
    weights: Vec<Lanes>,
    /// For each output, what one unit of its weights is worth, and their sum in those units.
    steps: Vec<f32>,
    sums: Vec<f32>,
}

impl Linear {
    /// `weights` holds one output's row after another.
    pub(crate) fn new(weights: &[f32], bias: Vec<f32>) -> Self {
        let inputs = weights.len() / bias.len();
        let mut packed = Vec::with_capacity(weights.len() / LANES);
        for rows in weights.chunks_exact(LANES * inputs) {
            packed.extend((0..inputs).map(|i| Lanes::from_fn(|row| rows[row * inputs + i])));
        }
        Self { weights: packed, bias, quantised: OnceLock::new() }
    }

    pub(crate) fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// Transforms one block of tokens, and may overwrite `input`.
    pub(crate) fn apply(
        &self,
        level: Level,
        precision: Precision,
        input: &mut [Lanes],
        finish: Finish,
        out: &mut [Lanes],
    ) {
        match precision {
            Precision::Full => dispatch!(level, simd => self.in_floats(simd, input, finish, out)),
            Precision::Quantised => {
                let quantise = || dispatch!(level, simd => self.quantise(simd, input.len()));
                let quantised = self.quantised.get_or_init(quantise);
                dispatch!(level, simd => self.in_bytes(simd, quantised, input, finish, out));
            }
        }
    }

    #[inline(always)]
    fn in_floats<S: Simd>(&self, simd: S, input: &[Lanes], finish: Finish, out: &mut [Lanes]) {
        let mut sums = [Lanes::default(); LANES];
        for (panel, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let first = panel * LANES;
            let weights = &self.weights[panel * input.len()..];
            product(simd, Word::Float, input, weights, 0, &mut sums);
            for ((out, sum), &bias) in out.iter_mut().zip(&sums).zip(&self.bias[first..]) {
                for at in parts::<S>() {
                    finish.apply(simd, sum.load(simd, at) + bias, out, at);
                }
            }
        }
    }

    #[inline(always)]
    fn quantise<S: Simd>(&self, simd: S, inputs: usize) -> Quantised {
        let word = Word::for_bytes::<S>();
        let ones = S::i32s::splat(simd, if word == Word::Quad { 0x0101_0101 } else { 0x0001_0001 });
        let mut quantised = Quantised::default();
        for panel in self.weights.chunks_exact(inputs) {
            let mut panel = panel.to_vec();
            spread(simd, &mut panel);
            let steps = pack_signed(simd, word, &mut panel, 127.0);
            panel.truncate(inputs / word.count());
            for at in parts::<S>() {
                let mut sum = S::i32s::splat(simd, 0);
                for weights in &panel {
                    sum = multiply_add(simd, word, sum, ones, weights.words(simd, at));
                }
                quantised.sums.extend(sum.as_slice().iter().map(|&sum| sum as f32));
            }
            quantised.steps.extend((0..LANES).map(|lane| steps.get(lane) / MIXED as f32));
            quantised.weights.extend(panel);
        }
        quantised
    }

    #[inline(always)]
    fn in_bytes<S: Simd>(
        &self,
        simd: S,
        quantised: &Quantised,
        input: &mut [Lanes],
        finish: Finish,
        out: &mut [Lanes],
    ) {
        let word = Word::for_bytes::<S>();
        // Each token's inputs become `origin + step * byte`.
        let (mut origins, mut steps) = (Lanes::default(), Lanes::default());
        spread(simd, input);
        for at in parts::<S>() {
            let (low, high) = range(simd, input, at);
            let step = (high - low).max(TINY) / 255.0;
            pack(simd, word, input, at, low, step);
            origins.store::<S>(at, low);
            steps.store::<S>(at, step);
        }
        let input = &input[..input.len() / word.count()];

        let mut sums = [Lanes::default(); LANES];
        for (panel, out) in out.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let first = panel * LANES;
            let weights = &quantised.weights[panel * input.len()..];
            product(simd, word, input, weights, 0, &mut sums);
            for (output, (out, sum)) in (first..).zip(out.iter_mut().zip(&sums)) {
                for at in parts::<S>() {
                    let units = sum.load(simd, at) * steps.load(simd, at)
                        + origins.load(simd, at) * quantised.sums[output];
                    finish.apply(
                        simd,
                        units * quantised.steps[output] + self.bias[output],
                        out,
                        at,
                    );
                }
            }
        }
    }
}

impl Finish {
    #[inline(always)]
    fn apply<S: Simd>(self, simd: S, value: S::f32s, out: &mut Lanes, at: usize) {
        let value = match self {
            Self::Store => value,
            Self::StoreGelu => gelu(simd, value),
            Self::Add => value + out.load(simd, at),
        };
        out.store::<S>(at, value);
    }
}

/// `x Φ(x)` to about 1e-6, from `erfc(z) ≈ polynomial(z)^-16` (Abramowitz and Stegun, 7.1.28) with
/// `z = |x| / √2`.
#[inline(always)]
fn gelu<S: Simd>(simd: S, x: S::f32s) -> S::f32s {
    // Past this the tail is under 1e-14, and the power would overflow.
    let size = x.abs().min(8.0);
    let mut power = splat(simd, 5.382_975e-6);
    for coefficient in [4.889_064e-5, 3.800_358e-5, 3.277_626_3e-3, 2.114_100_6e-2, 4.986_734_7e-2]
    {
        power = power.mul_add_precise(size, coefficient);
    }
    power = power.mul_add_precise(size, 1.0);
    for _ in 0..4 {
        power *= power;
    }
    x.max(0.0) - size * 0.5 / power
}
