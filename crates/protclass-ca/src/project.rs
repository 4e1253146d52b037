use protclass_math::{Table, View, row_of};
use rayon::prelude::*;

use crate::{
    Ca, CaError, Real,
    error::check_len,
    profile::{centre, checked_total},
};

/// Rows in one task.
const BATCH: usize = 24;

impl Ca {
    /// The principal coordinates of rows, whether they were fitted or are supplementary: a row for
    /// each, a column for each axis. A row gives the same bits in any batch and on any number of
    /// threads. Cells in columns that were empty in the fit count in the row's sum alone.
    ///
    /// ```
    /// use protclass_ca::{CaParams, Table};
    ///
    /// let ca = CaParams::default().fit(Table::from_vec(2, vec![3.0, 1.0, 1.0, 3.0])?.view())?;
    /// let average = Table::from_vec(2, vec![7.0, 7.0])?;
    /// assert_eq!(ca.project(average.view())?.row(0), [0.0]);
    /// # Ok::<(), protclass_ca::CaError>(())
    /// ```
    pub fn project<T: Real>(&self, rows: View<'_, T>) -> Result<Table<T>, CaError> {
        T::project(self, rows)
    }
}

pub(crate) fn single(ca: &Ca, rows: View<'_, f32>) -> Result<Table<f32>, CaError> {
    let packed = ca.packed();
    in_batches(ca, rows, |centred, out| Ok(packed.dots_into(centred, 0..ca.axes(), out)?))
}

pub(crate) fn double(ca: &Ca, rows: View<'_, f64>) -> Result<Table<f64>, CaError> {
    let standard = ca.standard();
    in_batches(ca, rows, |centred, out| {
        for (axis, standard) in standard.rows().enumerate() {
            for (row, out) in centred.iter().zip(out.chunks_exact_mut(ca.axes())) {
                out[axis] = dot(row, standard);
            }
        }
        Ok(())
    })
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let lanes = a_chunks.iter().zip(b_chunks).fold([0.0; 8], |lanes, (a, b)| {
        std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane])
    });
    lanes.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Centres the rows batch by batch, and lets `multiply` turn each batch into coordinates.
fn in_batches<T: Real>(
    ca: &Ca,
    rows: View<'_, T>,
    multiply: impl Fn(&[Vec<T>], &mut [T]) -> Result<(), CaError> + Sync,
) -> Result<Table<T>, CaError> {
    if rows.nrows() > 0 {
        check_len(ca.ncols(), rows.ncols())?;
    }
    let mut points = Table::zeros(rows.nrows(), ca.axes());
    let batches = points.as_mut_slice().par_chunks_mut(BATCH * ca.axes()).enumerate();
    let outcomes = batches.map_init(Vec::new, |centred, (batch, out)| {
        centred.resize_with(out.len() / ca.axes(), || vec![T::default(); ca.ncols()]);
        for (row, centred) in (batch * BATCH..).zip(centred.iter_mut()) {
            let cells = row_of(&rows, row);
            centre(centred, &cells, checked_total(&cells, row)?, ca.column_masses());
        }
        multiply(centred, out)
    });
    // Reducing in order reports the first bad row, whichever thread met one first.
    outcomes.reduce(|| Ok(()), Result::and).map(|()| points)
}
