use protclass_math::Table;
use serde::{Deserialize, Serialize};

/// Each column's mean and inverse standard deviation among the training proteins.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scaling(Vec<(f32, f32)>);

impl Scaling {
    pub(crate) fn fit(table: &Table<f32>) -> Self {
        let mut sums = vec![(0.0, 0.0); table.ncols()];
        for row in table.rows() {
            for (sum, &value) in sums.iter_mut().zip(row) {
                *sum = (sum.0 + f64::from(value), sum.1 + f64::from(value).powi(2));
            }
        }
        let count = table.nrows().max(1) as f64;
        let column = |(sum, squares): (f64, f64)| {
            let variance = squares / count - (sum / count).powi(2);
            // A column that never varies says nothing of the classes.
            (
                (sum / count) as f32,
                if variance > 1e-8 { variance.sqrt().recip() as f32 } else { 0.0 },
            )
        };
        Self(sums.into_iter().map(column).collect())
    }

    pub(crate) fn width(&self) -> usize {
        self.0.len()
    }

    /// Standard scores.
    pub(crate) fn apply(&self, table: &Table<f32>) -> Table<f32> {
        let mut scores = table.clone();
        for row in 0..scores.nrows() {
            for (value, (mean, scale)) in scores.row_mut(row).iter_mut().zip(&self.0) {
                *value = (*value - mean) * scale;
            }
        }
        scores
    }
}
