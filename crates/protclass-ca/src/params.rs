use serde::{Deserialize, Serialize};

use crate::{Ca, CaError, Real, View};

/// How many axes to keep, and how exactly to find them.
///
/// ```
/// use protclass_ca::{CaParams, Table};
///
/// let table = Table::from_vec(3, vec![9.0, 1.0, 0.0, 4.0, 5.0, 2.0, 0.0, 1.0, 8.0])?;
/// assert_eq!(CaParams::default().with_inertia(1.0).fit(table.view())?.axes(), 2);
/// assert_eq!(CaParams::default().with_max_axes(1).fit(table.view())?.axes(), 1);
/// # Ok::<(), protclass_ca::CaError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaParams {
    /// Keep the fewest axes that explain more than this share of the inertia; 1 keeps all that have
    /// any. The default is 0.95.
    pub inertia: f64,
    /// Keep at most this many axes, whatever they explain. The default is 300.
    pub max_axes: usize,
    /// For large tables: stop iterating when a step adds less than this share to the inertia that
    /// the kept axes explain. Leading axes converge long before the last ones. Zero asks for the
    /// exact decomposition in double precision, whatever it costs. The default is 0.001.
    pub tolerance: f64,
}

impl Default for CaParams {
    fn default() -> Self {
        Self { inertia: 0.95, max_axes: 300, tolerance: 1e-3 }
    }
}

impl CaParams {
    /// Sets [`inertia`](Self::inertia).
    #[must_use]
    pub fn with_inertia(self, inertia: f64) -> Self {
        Self { inertia, ..self }
    }

    /// Sets [`max_axes`](Self::max_axes).
    #[must_use]
    pub fn with_max_axes(self, max_axes: usize) -> Self {
        Self { max_axes, ..self }
    }

    /// Sets [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Analyses a table of non-negative cells. Empty columns carry no weight; an empty row is an
    /// error. It is fastest when the rows are contiguous, as a [`Table`](crate::Table)'s are.
    pub fn fit<T: Real>(&self, table: View<'_, T>) -> Result<Ca, CaError> {
        self.fit_rows(table, &Vec::from_iter(0..table.nrows()))
    }

    /// Like [`fit`](Self::fit) on a table of just these rows, without making that table. The other
    /// rows are not read.
    pub fn fit_rows<T: Real>(&self, table: View<'_, T>, rows: &[usize]) -> Result<Ca, CaError> {
        self.check()?;
        T::fit(self, table, rows)
    }

    fn check(&self) -> Result<(), CaError> {
        let require = |valid: bool, name, range, value| {
            valid.then_some(()).ok_or(CaError::Parameter { name, range, value })
        };
        let Self { inertia, max_axes, tolerance } = *self;
        require(inertia > 0.0 && inertia <= 1.0, "inertia", "above 0 and at most 1", inertia)?;
        require(max_axes > 0, "max_axes", "at least 1", max_axes as f64)?;
        require((0.0..1.0).contains(&tolerance), "tolerance", "from 0 to below 1", tolerance)
    }
}
