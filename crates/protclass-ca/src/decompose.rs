//! Finds the axes by the method that suits the table's shape.

use protclass_math::{Table, View};

use crate::{
    Ca, CaError, CaParams, Real,
    lanczos::{self, BLOCK, Cut, Eigenpairs},
    model::{Standard, Stored},
    real::is_single,
    residuals::Residuals,
};

/// Up to this short side, even an `f32` table is decomposed fully and in double precision.
const SMALL: usize = 256;
/// Up to this size, decomposing a Gram matrix fully costs less than iterating on it.
const FULL: usize = 600;
/// Up to this short side, forming the Gram matrix costs less than iterating over the table.
const MEDIUM: usize = 1200;
/// Steps on a Gram matrix are cheap, so they go on until rounding error is all that is left.
const GRAM_TOLERANCE: f64 = 1e-7;

pub(crate) fn fit<T: Real>(
    params: &CaParams,
    table: View<'_, T>,
    rows: &[usize],
) -> Result<Ca, CaError> {
    let residuals = Residuals::new(table, rows)?;
    let short = rows.len().min(table.ncols());
    let (total_inertia, (eigenvalues, mut axes)) = if short <= SMALL || params.tolerance == 0.0 {
        by_gram::<T, f64>(params, &residuals)?
    } else if short <= MEDIUM {
        by_gram::<T, T>(params, &residuals)?
    } else {
        let (total, start) = residuals.sketch(BLOCK)?;
        let multiply = |vectors: &Table<f64>| residuals.times_gram(vectors);
        (total, lanczos::leading(start, cut::<T, T>(params, total), params.tolerance, &multiply)?)
    };
    if eigenvalues.is_empty() {
        return Err(CaError::NoInertia);
    }
    for axis in 0..axes.nrows() {
        standardise(axes.row_mut(axis), &residuals.column_scales);
    }
    Ok(Ca::new(Stored {
        grand_total: residuals.grand_total,
        total_inertia,
        eigenvalues,
        column_masses: residuals.column_masses,
        standard: Standard::new::<T>(axes),
    }))
}

/// The total inertia and the axes, from the Gram matrix of the short side in precision `U`.
fn by_gram<T: Real, U: Real>(
    params: &CaParams,
    residuals: &Residuals<'_, T>,
) -> Result<(f64, Eigenpairs), CaError> {
    let gram = residuals.gram::<U>()?;
    let size = gram.nrows();
    let total = (0..size).map(|i| gram.row(i)[i]).sum();
    let cut = cut::<T, U>(params, total);
    let (values, mut vectors) = if is_single::<U>() && size > FULL {
        let multiply = |vectors: &Table<f64>| lanczos::product(vectors.into(), (&gram).into());
        // Rows of zeros are replaced by random ones.
        let tolerance = params.tolerance.min(GRAM_TOLERANCE);
        lanczos::leading(Table::zeros(BLOCK, size), cut, tolerance, &multiply)?
    } else {
        lanczos::exact(&gram, cut)?
    };
    if size < residuals.shape().1 {
        for (axis, value) in values.iter().enumerate() {
            vectors.row_mut(axis).iter_mut().for_each(|weight| *weight /= value.sqrt());
        }
        vectors = residuals.combine_rows::<U>(&vectors)?;
    }
    Ok((total, (values, vectors)))
}

/// The axes to keep, for cells of precision `T` multiplied in precision `U`.
fn cut<T: Real, U: Real>(params: &CaParams, total: f64) -> Cut {
    let of_products = if is_single::<U>() { U::EPSILON } else { 64.0 * U::EPSILON } * total;
    let of_cells = T::EPSILON.max(1e-13).powi(2);
    let sum = if params.inertia < 1.0 { params.inertia * total } else { f64::INFINITY };
    Cut { sum, most: params.max_axes, noise: of_products.max(of_cells) }
}

/// Turns a unit axis into standard coordinates, with its largest component positive.
fn standardise(axis: &mut [f64], column_scales: &[f64]) {
    // Symmetric tables have ties, which rounding must not decide: the first near-largest wins.
    let largest = axis.iter().fold(0.0, |most, x| x.abs().max(most));
    let sign = axis.iter().find(|x| x.abs() >= 0.9999 * largest).map_or(1.0, |x| x.signum());
    axis.iter_mut().zip(column_scales).for_each(|(x, scale)| *x *= sign * scale);
}
