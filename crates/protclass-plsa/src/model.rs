use std::sync::OnceLock;

use protclass_math::{ShapeError, Table, View};
use rayon::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    PlsaError,
    params::MAX_ITERATIONS,
    step::{BATCH, Batch, PackedTopics, row_totals, uniform_mixtures},
};

/// Fitted topics.
///
/// ```
/// use protclass_plsa::{PlsaParams, Table};
///
/// let table = Table::from_vec(2, vec![3.0, 1.0, 3.0, 1.0])?;
/// let plsa = PlsaParams::default().with_topics(1).fit(table.view())?;
/// assert!((plsa.topics().row(0)[0] - 0.75).abs() < 1e-6);
/// assert_eq!(plsa.project(table.view())?.row(0), [1.0]);
/// # Ok::<(), protclass_plsa::PlsaError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Plsa {
    topics: Table<f32>,
    fold_in_iterations: usize,
    divergences: Vec<f64>,
    packed: OnceLock<PackedTopics>,
}

impl Plsa {
    pub(crate) fn new(
        topics: Table<f32>,
        fold_in_iterations: usize,
        divergences: Vec<f64>,
    ) -> Self {
        Self { topics, fold_in_iterations, divergences, packed: OnceLock::new() }
    }

    /// P(column | topic), one topic a row.
    pub fn topics(&self) -> &Table<f32> {
        &self.topics
    }

    /// The Kullback-Leibler divergence of the model from the fitted table as each iteration began,
    /// in nats per unit count. The log-likelihood per unit count is a constant minus this, so it
    /// never rises, beyond rounding.
    pub fn divergences(&self) -> &[f64] {
        &self.divergences
    }

    /// P(topic | row) of each row, by EM from an even mixture with the topics fixed. A row gives
    /// the same bits in any batch and on any number of threads. Columns that were empty in the fit
    /// favour no topic.
    pub fn project(&self, rows: View<'_, f32>) -> Result<Table<f32>, PlsaError> {
        let (count, expected) = (self.topics.nrows(), self.topics.ncols());
        if rows.nrows() > 0 && rows.ncols() != expected {
            return Err(ShapeError { expected, found: rows.ncols() }.into());
        }
        let totals = row_totals(rows, 0..rows.nrows())?;
        let topics = self.packed.get_or_init(|| PackedTopics::new(&self.topics));
        let mut mixtures = uniform_mixtures(rows.nrows(), count);
        let batches = mixtures.as_mut_slice().par_chunks_mut(BATCH * count);
        batches.zip(totals.par_chunks(BATCH)).try_for_each_init(
            Batch::default,
            |batch, (mixtures, totals)| {
                batch.load(rows, totals);
                (0..self.fold_in_iterations).try_for_each(|_| batch.improve(topics, mixtures))
            },
        )?;
        Ok(mixtures)
    }

    fn stored(&self) -> (&Table<f32>, usize, &[f64]) {
        (&self.topics, self.fold_in_iterations, &self.divergences)
    }
}

impl PartialEq for Plsa {
    fn eq(&self, other: &Self) -> bool {
        self.stored() == other.stored()
    }
}

impl Serialize for Plsa {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stored().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Plsa {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (topics, iterations, divergences): (Table<f32>, _, _) =
            Deserialize::deserialize(deserializer)?;
        let cells = topics.as_slice();
        let are_probabilities = cells.iter().all(|cell| (f32::MIN_POSITIVE..=1.0).contains(cell));
        if cells.is_empty() || !are_probabilities || !(1..=MAX_ITERATIONS).contains(&iterations) {
            return Err(D::Error::custom("damaged topic model"));
        }
        Ok(Self::new(topics, iterations, divergences))
    }
}
