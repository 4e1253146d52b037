//! The standardised residuals of a table, made block by block and never held whole.

use std::ops::Range;

use fearless_simd::dispatch;
use protclass_math::{Table, View, dense::Factor, row_of, simd_level};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{
    CaError, Real,
    profile::{add_scaled, checked_total, sum_of},
    real::convert,
};

/// Runs of rows that are summed apart. Their number is fixed so that rounding is too.
const PARTS: usize = 16;
/// Rows in a block of a streamed product.
const STREAMED_ROWS: usize = 64;
/// Rows or columns of the long side in a block.
const DEPTH: usize = 512;

pub(crate) struct Residuals<'a, T> {
    table: View<'a, T>,
    rows: &'a [usize],
    row_totals: Vec<f64>,
    pub(crate) grand_total: f64,
    pub(crate) column_masses: Vec<f64>,
    /// One over the root of each mass, and zero for empty columns.
    pub(crate) column_scales: Vec<f64>,
}

impl<'a, T: Real> Residuals<'a, T> {
    pub(crate) fn new(table: View<'a, T>, rows: &'a [usize]) -> Result<Self, CaError> {
        if let Some(&row) = rows.iter().find(|&&row| row >= table.nrows()) {
            return Err(CaError::NoSuchRow { row, rows: table.nrows() });
        }
        if rows.len() < 2 || table.ncols() < 2 {
            return Err(CaError::TooSmall { rows: rows.len(), columns: table.ncols() });
        }
        let parts = in_parts(rows.len(), |part| {
            let (mut totals, mut columns) = (Vec::new(), vec![0.0; table.ncols()]);
            for &row in &rows[part] {
                let cells = row_of(&table, row);
                totals.push(checked_total(&cells, row)?);
                add_scaled(&mut columns, 1.0, &cells);
            }
            Ok((totals, columns))
        })?;
        let row_totals: Vec<f64> = parts.iter().flat_map(|part| &part.0).copied().collect();
        let mut column_masses = sum_parts(parts.iter().map(|part| &part.1[..]), table.ncols());
        let grand_total: f64 = column_masses.iter().sum();
        if !grand_total.is_finite() {
            return Err(CaError::Numerical);
        }
        column_masses.iter_mut().for_each(|mass| *mass /= grand_total);
        let scale = |&mass: &f64| if mass > 0.0 { mass.sqrt().recip() } else { 0.0 };
        let column_scales = column_masses.iter().map(scale).collect();
        Ok(Self { table, rows, row_totals, grand_total, column_masses, column_scales })
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.table.ncols())
    }

    /// Writes the residuals of one row from column `first` on.
    fn write<U: Real>(&self, row: usize, first: usize, out: &mut [U]) {
        let columns = self.table.columns(first, out.len());
        let cells = row_of(&columns, self.rows[row]);
        let total = self.row_totals[row];
        let (share, weight) = (total.recip(), (total / self.grand_total).sqrt());
        let margins = self.column_masses[first..].iter().zip(&self.column_scales[first..]);
        dispatch!(simd_level(), _ => {
            for ((out, &cell), (mass, scale)) in out.iter_mut().zip(&*cells).zip(margins) {
                *out = U::narrow((cell.into() * share - mass) * scale * weight);
            }
        });
    }

    fn block<'b, U: Real>(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
        buffer: &'b mut Vec<U>,
    ) -> Factor<'b, U> {
        buffer.resize(rows.len() * columns.len(), U::default());
        let lines = buffer.par_chunks_mut(columns.len()).zip(rows).with_min_len(STREAMED_ROWS);
        lines.for_each(|(out, row)| self.write(row, columns.start, out));
        Factor::new(buffer, columns.len())
    }

    /// The dot products between the rows if they are fewer than the columns, else between the
    /// columns, computed in precision `U`.
    pub(crate) fn gram<U: Real>(&self) -> Result<Table<f64>, CaError> {
        let (nrows, ncols) = self.shape();
        let size = nrows.min(ncols);
        let (mut lower, mut buffer) = (Table::<U>::zeros(size, size), Vec::new());
        for range in ranges(0..nrows.max(ncols), DEPTH) {
            let block = if nrows < ncols {
                self.block(0..nrows, range, &mut buffer)
            } else {
                self.block(range, 0..ncols, &mut buffer).transpose()
            };
            U::add_gram(lower.as_mut_slice(), block)?;
        }
        Ok(Table::from_fn(size, size, |i, j| lower.row(i.max(j))[i.min(j)].into()))
    }

    /// The sums of the rows under each row of `weights`, computed in precision `U`.
    pub(crate) fn combine_rows<U: Real>(
        &self,
        weights: &Table<f64>,
    ) -> Result<Table<f64>, CaError> {
        let (nrows, ncols) = self.shape();
        let weights: Table<U> = convert(weights);
        let (mut sums, mut buffer) = (Table::zeros(weights.nrows(), ncols), Vec::new());
        for columns in ranges(0..ncols, DEPTH) {
            let block = self.block(0..nrows, columns.clone(), &mut buffer);
            let mut part = vec![U::default(); weights.nrows() * columns.len()];
            U::add_product(&mut part, U::narrow(1.0), (&weights).into(), block)?;
            for (row, part) in part.chunks_exact(columns.len()).enumerate() {
                add_scaled(&mut sums.row_mut(row)[columns.clone()], 1.0, part);
            }
        }
        Ok(sums)
    }

    /// The total inertia, and `count` random sums of rows. These lean towards the leading axes, so
    /// they start an iteration half a step ahead of random vectors, for one addition a cell.
    pub(crate) fn sketch(&self, count: usize) -> Result<(f64, Table<f64>), CaError> {
        let (nrows, ncols) = self.shape();
        let parts = in_parts(nrows, |part| {
            let mut random = ChaCha8Rng::seed_from_u64(part.start as u64);
            let (mut inertia, mut sums) = (0.0, Table::zeros(count, ncols));
            let mut residuals = vec![T::default(); ncols];
            for row in part {
                self.write(row, 0, &mut residuals);
                inertia += sum_of(&residuals, |residual| residual * residual);
                add_scaled(sums.row_mut(row % count), random.random_range(-1.0..1.0), &residuals);
            }
            Ok((inertia, sums))
        })?;
        let sums = sum_parts(parts.iter().map(|part| part.1.as_slice()), count * ncols);
        Ok((parts.iter().map(|part| part.0).sum(), Table::from_vec(ncols, sums)?))
    }

    /// Each row of `vectors` times the columns' Gram matrix, in one pass over the table.
    pub(crate) fn times_gram(&self, vectors: &Table<f64>) -> Result<Table<f64>, CaError> {
        let (nrows, ncols) = self.shape();
        let (count, one) = (vectors.nrows(), T::narrow(1.0));
        let vectors: Table<T> = convert(vectors);
        let parts = in_parts(nrows, |part| {
            let (mut sums, mut buffer) = (vec![T::default(); count * ncols], Vec::new());
            for rows in ranges(part, STREAMED_ROWS) {
                let mut dots = vec![T::default(); rows.len() * count];
                let block = self.block(rows, 0..ncols, &mut buffer);
                T::add_product(&mut dots, one, block, Factor::from(&vectors).transpose())?;
                T::add_product(&mut sums, one, Factor::new(&dots, count).transpose(), block)?;
            }
            Ok(sums)
        })?;
        Ok(Table::from_vec(ncols, sum_parts(parts.iter().map(Vec::as_slice), count * ncols))?)
    }
}

fn ranges(whole: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(len).map(move |start| start..whole.end.min(start + len))
}

/// Does `work` on runs of rows in parallel, and returns the results or the first error in order.
fn in_parts<R: Send>(
    nrows: usize,
    work: impl Fn(Range<usize>) -> Result<R, CaError> + Sync + Send,
) -> Result<Vec<R>, CaError> {
    let parts: Vec<_> =
        ranges(0..nrows, nrows.div_ceil(PARTS).next_multiple_of(STREAMED_ROWS)).collect();
    parts.into_par_iter().map(work).collect::<Vec<_>>().into_iter().collect()
}

fn sum_parts<'p, U: Real>(parts: impl Iterator<Item = &'p [U]>, len: usize) -> Vec<f64> {
    let mut sums = vec![0.0; len];
    parts.for_each(|part| add_scaled(&mut sums, 1.0, part));
    sums
}
