use serde::{Deserialize, Serialize};

use crate::{Plsa, PlsaError, View, fit};

// These bound the memory and time that a mistyped parameter or a damaged model can ask for.
const MAX_TOPICS: usize = 4096;
pub(crate) const MAX_ITERATIONS: usize = 100_000;

/// How many topics to fit, and for how long.
///
/// ```
/// use protclass_plsa::{PlsaParams, Table};
///
/// let table = Table::from_vec(3, vec![9.0, 1.0, 0.0, 0.0, 1.0, 8.0])?;
/// let params = PlsaParams::default().with_topics(2).with_max_iterations(500);
/// assert_eq!(params.fit(table.view())?.topics().nrows(), 2);
/// # Ok::<(), protclass_plsa::PlsaError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlsaParams {
    /// The number of topics, at most 4,096. The default is 80.
    pub topics: usize,
    /// Seeds the random part of the starting topics. The default is 0.
    pub seed: u64,
    /// The most EM iterations of a fit. The default, 50, gives features that classify as well as
    /// later ones; raise it when the topics themselves matter.
    pub max_iterations: usize,
    /// Stop sooner when an iteration removes less than this share of the remaining
    /// [divergence](Plsa::divergences). The default is 0.0001.
    pub tolerance: f64,
    /// The EM iterations that [`Plsa::project`] gives every row. The default is 40.
    pub fold_in_iterations: usize,
}

impl Default for PlsaParams {
    fn default() -> Self {
        Self { topics: 80, seed: 0, max_iterations: 50, tolerance: 1e-4, fold_in_iterations: 40 }
    }
}

impl PlsaParams {
    /// Sets [`topics`](Self::topics).
    #[must_use]
    pub fn with_topics(self, topics: usize) -> Self {
        Self { topics, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`max_iterations`](Self::max_iterations).
    #[must_use]
    pub fn with_max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Sets [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets [`fold_in_iterations`](Self::fold_in_iterations).
    #[must_use]
    pub fn with_fold_in_iterations(self, fold_in_iterations: usize) -> Self {
        Self { fold_in_iterations, ..self }
    }

    /// Fits topics to a table of non-negative cells, in which a row weighs as much as its sum. An
    /// empty row is an error.
    pub fn fit(&self, table: View<'_, f32>) -> Result<Plsa, PlsaError> {
        self.fit_rows(table, &Vec::from_iter(0..table.nrows()))
    }

    /// Like [`fit`](Self::fit) on a table of just these rows, without making that table. The other
    /// rows are not read.
    pub fn fit_rows(&self, table: View<'_, f32>, rows: &[usize]) -> Result<Plsa, PlsaError> {
        self.fit_rows_with_progress(table, rows, &|_| {})
    }

    /// Like [`fit_rows`](Self::fit_rows), and reports iterations as they finish. Those that an early
    /// stop saves are reported too, so the counts sum to [`max_iterations`](Self::max_iterations).
    pub fn fit_rows_with_progress(
        &self,
        table: View<'_, f32>,
        rows: &[usize],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Plsa, PlsaError> {
        let limit = MAX_ITERATIONS as f64;
        for (name, value, least, most) in [
            ("topics", self.topics as f64, 1.0, MAX_TOPICS as f64),
            ("max_iterations", self.max_iterations as f64, 1.0, limit),
            ("tolerance", self.tolerance, 0.0, 1.0),
            ("fold_in_iterations", self.fold_in_iterations as f64, 1.0, limit),
        ] {
            if !(least..=most).contains(&value) {
                return Err(PlsaError::Parameter { name, value, least, most });
            }
        }
        fit::fit(self, table, rows, progress)
    }
}
