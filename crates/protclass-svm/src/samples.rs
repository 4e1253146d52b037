use std::sync::Arc;

use protclass_math::{Counts, Table, View};

use crate::error::{Result, SvmError, check_indices, check_size};

/// Squared distances between larger features could overflow single precision.
const MAX_FEATURE: f32 = 1e15;

/// The same samples seen in several views, each with a row for every sample.
///
/// A view is sparse counts, which kernels scale to unit length, or dense rows. Clones share the
/// values.
///
/// ```
/// use protclass_svm::{Counts, Samples, Table};
///
/// let words = Counts::from_rows(8, [vec![(0, 2), (5, 1)], vec![(7, 1)]])?;
/// let lengths = Table::from_vec(1, vec![3.0, 1.0])?;
/// let samples = Samples::default().with_counts([words])?.with_dense(lengths.view())?;
/// assert_eq!((samples.len(), samples.views()), (2, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Samples {
    pub(crate) views: Vec<Features>,
}

#[derive(Debug, Clone)]
pub(crate) enum Features {
    Counts(Counts),
    Dense(Arc<Table<f32>>),
}

impl Features {
    pub(crate) fn shape(&self) -> (usize, usize) {
        match self {
            Self::Counts(counts) => (counts.nrows(), counts.ncols()),
            Self::Dense(table) => (table.nrows(), table.ncols()),
        }
    }
}

impl Samples {
    /// Adds a view for each table of counts, without a copy.
    pub fn with_counts(self, tables: impl IntoIterator<Item = Counts>) -> Result<Self> {
        tables.into_iter().map(Features::Counts).try_fold(self, Self::with)
    }

    /// Adds a view of dense rows, whose values must be within ±1e15.
    pub fn with_dense(self, rows: View<'_, f32>) -> Result<Self> {
        self.with_table(Table::from(rows))
    }

    /// Like [`with_dense`](Self::with_dense), without a copy.
    pub fn with_table(self, table: impl Into<Arc<Table<f32>>>) -> Result<Self> {
        let table = table.into();
        let usable =
            |row: &[f32]| row.iter().fold(true, |all, value| all & (value.abs() <= MAX_FEATURE));
        if let Some(row) = table.rows().position(|row| !usable(row)) {
            return Err(SvmError::NotFinite(row));
        }
        self.with(Features::Dense(table))
    }

    fn with(mut self, view: Features) -> Result<Self> {
        if !self.views.is_empty() {
            check_size("rows", self.len(), view.shape().0)?;
        }
        self.views.push(view);
        Ok(self)
    }

    /// The number of samples.
    pub fn len(&self) -> usize {
        self.views.first().map_or(0, |view| view.shape().0)
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of views.
    pub fn views(&self) -> usize {
        self.views.len()
    }

    /// The given rows of every view.
    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        check_indices("row", rows.iter().copied(), self.len())?;
        if rows.iter().copied().eq(0..self.len()) {
            return Ok(self.clone());
        }
        Ok(select_together(&[self], rows).remove(0))
    }

    /// How many counts a row stores, over all views.
    pub(crate) fn stored_counts(&self, row: usize) -> usize {
        let stored = |view: &Features| match view {
            Features::Counts(counts) => counts.row(row).len(),
            Features::Dense(_) => 0,
        };
        self.views.iter().map(stored).sum()
    }
}

/// The same rows of several sets. Counts that were clones of each other are clones still.
pub(crate) fn select_together(sets: &[&Samples], rows: &[usize]) -> Vec<Samples> {
    let mut done: Vec<(Counts, Counts)> = Vec::new();
    let mut select = |view: &Features| match view {
        Features::Dense(table) => Features::Dense(Arc::new(table.select(rows))),
        Features::Counts(counts) => {
            let earlier = done.iter().find(|(whole, _)| whole.is_clone_of(counts));
            let part = earlier.map_or_else(|| counts.select(rows), |(_, part)| part.clone());
            done.push((counts.clone(), part.clone()));
            Features::Counts(part)
        }
    };
    sets.iter().map(|set| Samples { views: set.views.iter().map(&mut select).collect() }).collect()
}
