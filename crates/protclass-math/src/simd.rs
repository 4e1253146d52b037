use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

/// The vector instructions that every protclass kernel runs on: the best that this processor has,
/// or those that all processors of its architecture have if `PROTCLASS_SIMD` is `portable`.
///
/// ```
/// println!("{:?}", protclass_math::simd_level());
/// ```
pub fn simd_level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match std::env::var_os("PROTCLASS_SIMD") {
        Some(choice) if choice == "portable" => Level::baseline(),
        _ => Level::new(),
    });
    *LEVEL
}

/// `e^x` to a relative 3e-7, with `x` clamped to -87..=88. It has no branch or call, so a loop
/// over it vectorises, and it gives the same bits on every processor.
///
/// ```
/// assert!((protclass_math::exp(1.0) - std::f32::consts::E).abs() < 1e-6);
/// ```
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding 1.5 * 2^23 rounds to an integer and leaves it in the low mantissa bits.
    const ROUND: f32 = 12_582_912.0;
    let x = x.clamp(-87.0, 88.0);
    let shifted = x * std::f32::consts::LOG2_E + ROUND;
    let twos = shifted - ROUND;
    let r = x - twos * 0.693_359_4 + twos * 2.121_944_4e-4;
    let tail = 0.5 + r * (0.166_665_4 + r * (0.041_666_5 + r * (0.008_366_8 + r * 0.001_393_3)));
    (1.0 + r + r * r * tail) * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// The squared Euclidean distance in double precision, over the shorter of the two lengths. It is
/// symmetric and gives the same bits on every processor, so it can settle ties.
///
/// ```
/// assert_eq!(protclass_math::squared_distance(&[0.0_f32, 3.0], &[4.0, 0.0]), 25.0);
/// ```
pub fn squared_distance<T: Copy + Into<f64>>(a: &[T], b: &[T]) -> f64 {
    let len = a.len().min(b.len());
    dispatch!(simd_level(), simd => sum_of_squares(simd, &a[..len], &b[..len]))
}

#[inline(always)]
fn sum_of_squares<S: Simd, T: Copy + Into<f64>>(simd: S, a: &[T], b: &[T]) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = f64x8::splat(simd, 0.0);
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        let difference =
            f64x8::from_fn(simd, |i| a[i].into()) - f64x8::from_fn(simd, |i| b[i].into());
        sums += difference * difference;
    }
    let rest = a_rest.iter().zip(b_rest).map(|(&a, &b)| a.into() - b.into());
    let s = sums.to_array();
    ((s[0] + s[4]) + (s[2] + s[6]))
        + ((s[1] + s[5]) + (s[3] + s[7]))
        + rest.map(|d| d * d).sum::<f64>()
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_close_to_the_standard_one() {
        for step in -87_000..88_000 {
            let x = step as f32 / 1000.0;
            let error = f64::from(super::exp(x)) / f64::from(x).exp() - 1.0;
            assert!(error.abs() < 3e-7, "{x}: {error}");
        }
    }
}
