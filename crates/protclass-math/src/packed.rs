use std::borrow::Cow;

use fearless_simd::{dispatch, f32x16, prelude::*};
use rayon::prelude::*;

use crate::{ShapeError, Table, View, row_of, simd_level};

/// Packed rows that the kernel handles at once.
const PANEL: usize = 32;
/// Query rows in one task.
const BATCH: usize = 48;
/// Columns in one pass, so that a panel stays in cache while a batch goes by.
const DEPTH: usize = 512;

/// Rows laid out for taking many dot products against them.
///
/// Each product is summed from the first column to the last, so its bits don't depend on the other
/// rows, the batch size or the thread count. General matrix libraries don't promise that, and
/// prediction needs it.
///
/// ```
/// use protclass_math::{Packed, Table};
///
/// let packed = Packed::new(Table::from_vec(2, vec![1.0, 0.0, 1.0, 1.0])?.view());
/// let query = Table::from_vec(2, vec![3.0, 4.0])?;
/// assert_eq!(packed.dots(query.view())?.row(0), [3.0, 7.0]);
/// # Ok::<(), protclass_math::ShapeError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Packed {
    nrows: usize,
    ncols: usize,
    /// Panel after panel; within one, column after column.
    panels: Vec<Column>,
}

#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct Column([f32; PANEL]);

impl Packed {
    /// Copies `rows` into the packed layout.
    pub fn new(rows: View<'_, f32>) -> Self {
        let (nrows, ncols) = rows.shape();
        let mut panels = vec![Column([0.0; PANEL]); nrows.div_ceil(PANEL) * ncols];
        for row in 0..nrows {
            let panel = &mut panels[row / PANEL * ncols..];
            for (column, &value) in panel.iter_mut().zip(row_of(&rows, row).iter()) {
                column.0[row % PANEL] = value;
            }
        }
        Self { nrows, ncols, panels }
    }

    /// The number of packed rows.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The length of a row.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The dot product of each query (a row of the result) with each packed row (a column), in
    /// parallel.
    pub fn dots(&self, queries: View<'_, f32>) -> Result<Table<f32>, ShapeError> {
        self.check(queries.ncols())?;
        let mut dots = Table::zeros(queries.nrows(), self.nrows);
        let batches = dots.as_mut_slice().par_chunks_mut((BATCH * self.nrows).max(1));
        batches.enumerate().try_for_each(|(batch, out)| {
            let rows = (batch * BATCH..).take(out.len() / self.nrows);
            let rows: Vec<Cow<[f32]>> = rows.map(|row| row_of(&queries, row)).collect();
            self.dots_into(&rows, 0..self.nrows, out)
        })?;
        Ok(dots)
    }

    /// One tile of [`dots`](Self::dots) on the calling thread: each query against the packed rows
    /// in `range`, written to `out` query after query. It is fastest when `range` starts and ends at
    /// multiples of 32.
    pub fn dots_into(
        &self,
        queries: &[impl AsRef<[f32]>],
        range: std::ops::Range<usize>,
        out: &mut [f32],
    ) -> Result<(), ShapeError> {
        let queries: Vec<&[f32]> = queries.iter().map(AsRef::as_ref).collect();
        queries.iter().try_for_each(|query| self.check(query.len()))?;
        if range.end > self.nrows || out.len() != queries.len() * range.len() {
            return Err(ShapeError { expected: range.len(), found: out.len() });
        }
        self.tile(&queries, range, out);
        Ok(())
    }

    fn check(&self, found: usize) -> Result<(), ShapeError> {
        if found == self.ncols { Ok(()) } else { Err(ShapeError { expected: self.ncols, found }) }
    }

    fn tile(&self, queries: &[&[f32]], range: std::ops::Range<usize>, out: &mut [f32]) {
        if !out.is_empty() {
            dispatch!(simd_level(), simd => self.tile_with(simd, queries, range, out));
        }
    }

    #[inline(always)]
    fn tile_with<S: Simd>(
        &self,
        simd: S,
        queries: &[&[f32]],
        range: std::ops::Range<usize>,
        out: &mut [f32],
    ) {
        let mut sums = vec![Column([0.0; PANEL]); queries.len()];
        for panel in range.start / PANEL..range.end.div_ceil(PANEL) {
            sums.fill(Column([0.0; PANEL]));
            let columns = &self.panels[panel * self.ncols..][..self.ncols];
            for (pass, columns) in columns.chunks(DEPTH).enumerate() {
                let mut done = 0;
                // As many rows at once as the registers can hold sums for.
                if S::f32s::LEN >= 16 {
                    done =
                        accumulate::<S, 8>(simd, queries, pass * DEPTH, columns, &mut sums, done);
                }
                done = accumulate::<S, 3>(simd, queries, pass * DEPTH, columns, &mut sums, done);
                accumulate::<S, 1>(simd, queries, pass * DEPTH, columns, &mut sums, done);
            }
            let (first, end) = (range.start.max(panel * PANEL), range.end.min((panel + 1) * PANEL));
            for (out, sums) in out.chunks_exact_mut(range.len()).zip(&sums) {
                let out = &mut out[first - range.start..end - range.start];
                match <&mut [f32; PANEL]>::try_from(&mut *out) {
                    Ok(whole) => *whole = sums.0,
                    Err(_) => out.copy_from_slice(&sums.0[first % PANEL..][..end - first]),
                }
            }
        }
    }
}

/// Adds `columns` to the sums of queries from `done` on, `R` at a time, and returns how far it got.
#[inline(always)]
fn accumulate<S: Simd, const R: usize>(
    simd: S,
    queries: &[&[f32]],
    offset: usize,
    columns: &[Column],
    sums: &mut [Column],
    done: usize,
) -> usize {
    let groups = queries[done..].as_chunks::<R>().0;
    for (group, sums) in groups.iter().zip(sums[done..].as_chunks_mut::<R>().0) {
        let mut values: [&[f32]; R] = [&[]; R];
        let mut lanes = [[f32x16::splat(simd, 0.0); 2]; R];
        for r in 0..R {
            values[r] = &group[r][offset..][..columns.len()];
            lanes[r] = halves(simd, &sums[r]);
        }
        for (k, column) in columns.iter().enumerate() {
            let [low, high] = halves(simd, column);
            for r in 0..R {
                let value = f32x16::splat(simd, values[r][k]);
                lanes[r] = [value.mul_add(low, lanes[r][0]), value.mul_add(high, lanes[r][1])];
            }
        }
        for r in 0..R {
            lanes[r][0].store_slice(&mut sums[r].0[..16]);
            lanes[r][1].store_slice(&mut sums[r].0[16..]);
        }
    }
    done + groups.len() * R
}

#[inline(always)]
fn halves<S: Simd>(simd: S, column: &Column) -> [f32x16<S>; 2] {
    [f32x16::from_slice(simd, &column.0[..16]), f32x16::from_slice(simd, &column.0[16..])]
}
