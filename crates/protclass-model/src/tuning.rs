use protclass_eval::Folds;

use crate::{Method, ModelParams, corpus::Training, error::Result, training_set::first_labels};

const INNER_FOLDS: usize = 3;

/// Values to choose among by cross-validation inside the training set. Every combination that
/// matters to the method is tried on three stratified folds, and the most accurate one is used;
/// of equals, the first. An empty list leaves its setting as it is.
///
/// ```
/// use protclass_model::{Method, ModelParams, Tuning};
///
/// let params = ModelParams::new(Method::Knn).with_tuning(Tuning::default().with_k([1, 30]));
/// let model = params.fit(&protclass_model::example::training_set())?;
/// assert!(model.facts().contains(&("k", "1".into())));
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// Values of the SVM's C.
    pub cost: Vec<f64>,
    /// Numbers of neighbours that vote.
    pub k: Vec<usize>,
    /// Numbers of axes to keep, whatever inertia they explain.
    pub axes: Vec<usize>,
}

impl Tuning {
    /// A few values of each setting, wide apart.
    pub fn broad() -> Self {
        Self { cost: vec![1.0, 10.0, 1000.0], k: vec![1, 3, 5, 9], axes: vec![20, 60, 150] }
    }

    /// Sets the values of C.
    #[must_use]
    pub fn with_cost(self, cost: impl Into<Vec<f64>>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    /// Sets the numbers of neighbours.
    #[must_use]
    pub fn with_k(self, k: impl Into<Vec<usize>>) -> Self {
        Self { k: k.into(), ..self }
    }

    /// Sets the numbers of axes.
    #[must_use]
    pub fn with_axes(self, axes: impl Into<Vec<usize>>) -> Self {
        Self { axes: axes.into(), ..self }
    }
}

impl ModelParams {
    /// These settings with the best of their tuning in place.
    pub(crate) fn tuned(&self, training: &Training) -> Result<Self> {
        let mut candidates = self.candidates();
        if candidates.len() == 1 {
            return Ok(candidates.swap_remove(0));
        }
        let corpus = training.corpus;
        let folds = Folds::stratified(&first_labels(&training.labels), INNER_FOLDS, self.seed)?;
        let mut right = vec![0; candidates.len()];
        for split in folds.splits() {
            let rows = |references: Vec<usize>| {
                references.iter().map(|&reference| training.rows[reference]).collect()
            };
            let (part, test): (_, Vec<usize>) = (corpus.part(rows(split.train)), rows(split.test));
            for (candidate, right) in candidates.iter().zip(&mut right) {
                let calls = candidate.fit_part(&part)?.classify(&corpus.batch.select(&test))?;
                *right += test
                    .iter()
                    .zip(&calls)
                    .filter(|&(&row, call)| corpus.set.outcome(row, call).is_right())
                    .count();
            }
        }
        let best = (0..candidates.len()).rev().max_by_key(|&candidate| right[candidate]);
        Ok(candidates.swap_remove(best.unwrap_or(0)))
    }

    fn candidates(&self) -> Vec<Self> {
        fn vary<T: Copy>(
            all: &mut Vec<ModelParams>,
            values: &[T],
            set: impl Fn(ModelParams, T) -> ModelParams,
        ) {
            if !values.is_empty() {
                *all = all
                    .iter()
                    .flat_map(|params| values.iter().map(|&value| set(params.clone(), value)))
                    .collect();
            }
        }
        let by_neighbours = matches!(self.method, Method::Cs | Method::Cs1nn | Method::Knn);
        let mut all = vec![self.clone().with_tuning(Tuning::default())];
        if self.method == Method::Knn {
            vary(&mut all, &self.tuning.k, Self::with_k);
        }
        if !by_neighbours {
            vary(&mut all, &self.tuning.cost, Self::with_cost);
        }
        if by_neighbours || self.method == Method::Ensemble {
            vary(&mut all, &self.tuning.axes, |mut params, axes| {
                params.map.ca = params.map.ca.with_inertia(1.0).with_max_axes(axes);
                params
            });
        }
        all
    }
}
