use std::sync::Arc;

use protclass_math::Table;
use rayon::prelude::*;

use super::{FittedTerm, Kernel, LANES, Lanes, count_rows::CountRows, tile, tile_rows, unit_scale};
use crate::{
    Samples,
    error::{Result, SvmError, check_size},
    samples::Features,
};

/// Samples joined with a kernel, ready for others to be compared with them.
///
/// ```
/// use protclass_svm::{KernelParams, Samples, Table, Term};
///
/// let samples = Samples::default().with_dense(Table::from_vec(1, vec![2.0, 3.0])?.view())?;
/// let kernel = KernelParams::default().with_terms([Term::linear()]).fit(&samples, &[0, 1])?;
/// let values = kernel.prepare(&samples)?.values(&samples.select(&[1])?)?;
/// assert_eq!(values.row(0), [6.0, 9.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Prepared {
    pub(super) kernel: Kernel,
    pub(super) views: Vec<PreparedView>,
    len: usize,
}

#[derive(Debug, Clone)]
pub(super) struct PreparedView {
    pub(super) rows: Rows,
    /// What each row is multiplied by.
    pub(super) scales: Vec<f32>,
    /// Each row's squared length after that.
    pub(super) squares: Vec<f32>,
}

#[derive(Debug, Clone)]
pub(super) enum Rows {
    Counts(CountRows),
    Dense(Arc<Table<f32>>),
}

impl Kernel {
    /// Checks that the samples have the views that the kernel was fitted on, and readies them.
    pub fn prepare(&self, samples: &Samples) -> Result<Prepared> {
        check_size("views", self.terms.len(), samples.views())?;
        for (index, (term, view)) in self.terms.iter().zip(&samples.views).enumerate() {
            if term.dense != matches!(view, Features::Dense(_)) {
                return Err(SvmError::Kind(index));
            }
            check_size("columns", term.columns, view.shape().1)?;
        }
        let views = self.terms.par_iter().zip(&samples.views).map(PreparedView::new).collect();
        Ok(Prepared { kernel: self.clone(), views, len: samples.len() })
    }
}

impl PreparedView {
    fn new((term, view): (&FittedTerm, &Features)) -> Self {
        let rows = 0..view.shape().0;
        match view {
            Features::Counts(counts) => Self {
                rows: Rows::Counts(CountRows::new(counts.clone())),
                scales: rows.clone().map(|row| unit_scale(counts, row) as f32).collect(),
                squares: rows.map(|row| counts.squared_norm(row).min(1) as f32).collect(),
            },
            Features::Dense(table) => {
                let mut table = Arc::clone(table);
                if !term.centre.is_empty() {
                    let mut centred = Table::from(table.view());
                    for row in centred.as_mut_slice().chunks_mut(term.columns) {
                        row.iter_mut().zip(&term.centre).for_each(|(x, centre)| *x -= centre);
                    }
                    table = Arc::new(centred);
                }
                let square = |row: &[f32]| row.iter().map(|&x| f64::from(x * x)).sum::<f64>();
                let squares = table.rows().map(|row| square(row) as f32).collect();
                Self { rows: Rows::Dense(table), scales: vec![1.0; rows.len()], squares }
            }
        }
    }
}

impl Prepared {
    /// The number of samples.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The kernel's value for each query (a row of the result) and each of these samples (a column).
    pub fn values(&self, queries: &Samples) -> Result<Table<f32>> {
        let mut values = Table::zeros(queries.len(), self.len);
        let queries = self.kernel.prepare(queries)?;
        let tiles = values.as_mut_slice().par_chunks_mut((LANES * self.len).max(1));
        tiles.enumerate().for_each(|(index, rows)| {
            let strip = self.strip(&queries, index);
            for (lane, row) in rows.chunks_mut(self.len).enumerate() {
                row.iter_mut().zip(&strip).for_each(|(value, lanes)| *value = lanes.0[lane]);
            }
        });
        Ok(values)
    }

    pub(crate) fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The values of one tile of queries against each of these samples.
    pub(crate) fn strip(&self, queries: &Self, index: usize) -> Vec<Lanes> {
        tile::strips(&[(queries, self)], tile_rows(index, queries.len), self.len).remove(0)
    }
}
