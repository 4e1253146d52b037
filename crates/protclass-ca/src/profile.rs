//! The loops over one row.

use fearless_simd::dispatch;
use protclass_math::simd_level;

use crate::{CaError, Real};

const LANES: usize = 16;

/// The sum of a row, which must have a profile: valid cells, not all zero.
pub(crate) fn checked_total<T: Real>(cells: &[T], row: usize) -> Result<f64, CaError> {
    let total = checked_sum(cells, row)?;
    if total.is_normal() { Ok(total) } else { Err(CaError::EmptyRow { row }) }
}

/// The sum of a row whose cells must be finite and not negative.
pub(crate) fn checked_sum<T: Real>(cells: &[T], row: usize) -> Result<f64, CaError> {
    let total = sum_of(cells, |cell| if cell < 0.0 { f64::NAN } else { cell });
    if total.is_finite() {
        return Ok(total);
    }
    let mut cells = cells.iter().map(|&cell| cell.into()).enumerate();
    let invalid = cells.find(|(_, value): &(usize, f64)| *value < 0.0 || !value.is_finite());
    Err(invalid.map_or(CaError::Numerical, |(column, value)| CaError::Cell { row, column, value }))
}

/// The sum of `term` over the cells, in an order that is the same on every processor.
pub(crate) fn sum_of<T: Real>(cells: &[T], term: impl Fn(f64) -> f64) -> f64 {
    let (chunks, rest) = cells.as_chunks::<LANES>();
    let lanes = dispatch!(simd_level(), _ => {
        let mut lanes = [0.0; LANES];
        for chunk in chunks {
            for lane in 0..LANES {
                lanes[lane] += term(chunk[lane].into());
            }
        }
        lanes
    });
    lanes.into_iter().chain(rest.iter().map(|&cell| term(cell.into()))).sum()
}

/// Adds `weight` times `cells` to `sums`.
pub(crate) fn add_scaled<T: Real>(sums: &mut [f64], weight: f64, cells: &[T]) {
    dispatch!(simd_level(), _ => {
        for (sum, &cell) in sums.iter_mut().zip(cells) {
            *sum += weight * cell.into();
        }
    });
}

/// Writes the difference between a row's profile and the mean profile `masses`.
pub(crate) fn centre<T: Real, U: Real>(out: &mut [U], cells: &[T], total: f64, masses: &[f64]) {
    let share = total.recip();
    dispatch!(simd_level(), _ => {
        for ((out, &cell), mass) in out.iter_mut().zip(cells).zip(masses) {
            *out = U::narrow(cell.into() * share - mass);
        }
    });
}
