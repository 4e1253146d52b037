use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    Lanes,
    lanes::{parts, splat},
};

/// Layer normalisation.
#[derive(Debug, Clone)]
pub(crate) struct Norm {
    pub(crate) gain: Vec<f32>,
    pub(crate) bias: Vec<f32>,
    pub(crate) epsilon: f32,
}

impl Norm {
    /// Normalises one block of tokens.
    pub(crate) fn apply(&self, level: Level, input: &[Lanes], out: &mut [Lanes]) {
        dispatch!(level, simd => self.apply_with(simd, input, out));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, input: &[Lanes], out: &mut [Lanes]) {
        let width = input.len() as f32;
        for at in parts::<S>() {
            let (mut sum, mut squares) = (splat(simd, 0.0), splat(simd, 0.0));
            for [a, b] in input.as_chunks::<2>().0 {
                sum += a.load(simd, at) + b.load(simd, at);
            }
            let mean = sum / width;
            for [a, b] in input.as_chunks::<2>().0 {
                let (a, b) = (a.load(simd, at) - mean, b.load(simd, at) - mean);
                squares += a * a + b * b;
            }
            let scale = splat(simd, 1.0) / (squares / width + self.epsilon).sqrt();
            let affine = self.gain.iter().zip(&self.bias);
            for ((out, input), (&gain, &bias)) in out.iter_mut().zip(input).zip(affine) {
                out.store::<S>(at, (input.load(simd, at) - mean) * scale * gain + bias);
            }
        }
    }
}
