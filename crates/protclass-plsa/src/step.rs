//! The part of an EM iteration that fitting and folding in share.

use fearless_simd::dispatch;
use protclass_math::{Packed, ShapeError, Table, View, row_of, simd_level};

use crate::PlsaError;

/// Rows that are improved together.
pub(crate) const BATCH: usize = 48;
/// The least probability. EM drives many towards zero, where division fails and subnormal numbers
/// are slow; the product of two of these is still normal.
const FLOOR: f64 = 1e-15;

/// A row's index in its table, and its sum.
pub(crate) type RowTotal = (usize, f64);

/// Checks rows and sums them.
pub(crate) fn row_totals(
    table: View<'_, f32>,
    rows: impl Iterator<Item = usize>,
) -> Result<Vec<RowTotal>, PlsaError> {
    let total = |row| {
        if row >= table.nrows() {
            return Err(PlsaError::NoSuchRow { row, rows: table.nrows() });
        }
        let mut total = 0.0;
        for (column, &value) in row_of(&table, row).iter().enumerate() {
            if !(0.0..=f32::MAX).contains(&value) {
                return Err(PlsaError::Cell { row, column, value });
            }
            total += f64::from(value);
        }
        if total > 0.0 { Ok((row, total)) } else { Err(PlsaError::EmptyRow { row }) }
    };
    rows.map(total).collect()
}

pub(crate) fn uniform_mixtures(rows: usize, topics: usize) -> Table<f32> {
    Table::from_fn(rows, topics, |_, _| 1.0 / topics as f32)
}

/// Multiplies a distribution by `factors` and makes it sum to one again.
pub(crate) fn reweigh(distribution: &mut [f32], factors: &[f32]) {
    let product = |p: f32, factor: f32| f64::from(p) * f64::from(factor);
    let total: f64 = distribution.iter().zip(factors).map(|(&p, &factor)| product(p, factor)).sum();
    if total > 0.0 {
        let scale = total.recip();
        for (p, &factor) in distribution.iter_mut().zip(factors) {
            *p = (product(*p, factor) * scale).max(FLOOR) as f32;
        }
    }
}

/// The topics, laid out for both products.
#[derive(Debug, Clone)]
pub(crate) struct PackedTopics {
    by_topic: Packed,
    by_column: Packed,
}

impl PackedTopics {
    pub(crate) fn new(topics: &Table<f32>) -> Self {
        let columns = Table::from_fn(topics.ncols(), topics.nrows(), |j, k| topics.row(k)[j]);
        Self { by_topic: Packed::new(topics.view()), by_column: Packed::new(columns.view()) }
    }
}

/// A few rows and the room to work on them.
#[derive(Default)]
pub(crate) struct Batch {
    /// The rows, each scaled to sum to one.
    pub(crate) profiles: Vec<f32>,
    /// Observed over expected, for the mixtures as they were before the last improvement.
    pub(crate) ratios: Vec<f32>,
    factors: Vec<f32>,
}

impl Batch {
    pub(crate) fn load(&mut self, table: View<'_, f32>, rows: &[RowTotal]) {
        self.profiles.resize(rows.len() * table.ncols(), 0.0);
        for (profile, &(row, total)) in self.profiles.chunks_exact_mut(table.ncols()).zip(rows) {
            let (cells, scale) = (row_of(&table, row), total.recip());
            dispatch!(simd_level(), _ => {
                for (share, &cell) in profile.iter_mut().zip(&*cells) {
                    *share = (f64::from(cell) * scale) as f32;
                }
            });
        }
    }

    /// One EM update of the loaded rows' mixtures.
    pub(crate) fn improve(
        &mut self,
        topics: &PackedTopics,
        mixtures: &mut [f32],
    ) -> Result<(), ShapeError> {
        let (count, ncols) = (topics.by_topic.nrows(), topics.by_topic.ncols());
        self.ratios.resize(self.profiles.len(), 0.0);
        self.factors.resize(mixtures.len(), 0.0);
        let rows = Vec::from_iter(mixtures.chunks_exact(count));
        topics.by_column.dots_into(&rows, 0..ncols, &mut self.ratios)?;
        dispatch!(simd_level(), _ => {
            for (expected, observed) in self.ratios.iter_mut().zip(&self.profiles) {
                *expected = observed / *expected;
            }
        });
        let rows = Vec::from_iter(self.ratios.chunks_exact(ncols));
        topics.by_topic.dots_into(&rows, 0..count, &mut self.factors)?;
        let updates = mixtures.chunks_exact_mut(count).zip(self.factors.chunks_exact(count));
        updates.for_each(|(mixture, factors)| reweigh(mixture, factors));
        Ok(())
    }
}
