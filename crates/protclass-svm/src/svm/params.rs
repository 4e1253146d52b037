use serde::{Deserialize, Serialize};

use crate::{
    Example,
    error::{Result, SvmError, check_indices, check_positive, check_size, require},
};

/// One against one takes a machine for each pair: two million of them at this limit.
pub(super) const MAX_CLASSES: usize = 2000;

/// What the cost of a mistake is multiplied by in each class.
///
/// ```
/// use protclass_svm::{ClassWeights, SvmParams};
///
/// let params = SvmParams::default().with_class_weights(ClassWeights::Given(vec![1.0, 5.0]));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ClassWeights {
    /// One for every class.
    #[default]
    Equal,
    /// The mean size of a class over its own size, so that all classes weigh the same in total.
    Balanced,
    /// A weight for each class.
    Given(Vec<f64>),
}

/// The settings of a one-against-one C-SVC.
///
/// ```
/// use protclass_svm::{Example, Gram, SvmParams};
///
/// let x = [-2.0, -1.0, 1.0, 0.4];
/// let gram = Gram::from_fn(4, &|i, j| x[i] * x[j])?;
/// let examples = [Example::new(0, 0), Example::new(1, 0), Example::new(2, 1)];
/// let svm = SvmParams::default().with_cost(10.0).fit_gram(&gram, &examples, 2)?;
/// assert_eq!(svm.predict_gram(&gram, &[3])?[0].class, 1);
/// # Ok::<(), protclass_svm::SvmError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SvmParams {
    /// C, the cost of a mistake. The default is 1.
    pub cost: f64,
    /// The solver stops when no optimality condition is off by more. The default is 0.001.
    pub tolerance: f64,
    /// The weights of the classes. By default they are equal.
    pub class_weights: ClassWeights,
    /// The number of inner folds that probabilities are calibrated on, from 2 to 100. Each costs
    /// nearly one more fit. The default is `None`, which gives no probabilities.
    pub calibration_folds: Option<usize>,
    /// The seed of the inner folds, and of the order in which rows join a working set.
    pub seed: u64,
    /// The bytes that kernel values may take in training. The default is 4 GB, which holds the
    /// whole matrix of 38,000 rows. See [`fit`](Self::fit) for what happens beyond that.
    /// The samples, and a working copy of their counts, come on top.
    pub memory_budget: u64,
}

impl Default for SvmParams {
    fn default() -> Self {
        Self {
            cost: 1.0,
            tolerance: 1e-3,
            class_weights: ClassWeights::Equal,
            calibration_folds: None,
            seed: 0,
            memory_budget: 4_000_000_000,
        }
    }
}

impl SvmParams {
    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub fn with_cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// Sets [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets [`class_weights`](Self::class_weights).
    #[must_use]
    pub fn with_class_weights(self, class_weights: ClassWeights) -> Self {
        Self { class_weights, ..self }
    }

    /// Sets [`calibration_folds`](Self::calibration_folds).
    #[must_use]
    pub fn with_calibration_folds(self, calibration_folds: Option<usize>) -> Self {
        Self { calibration_folds, ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets [`memory_budget`](Self::memory_budget).
    #[must_use]
    pub fn with_memory_budget(self, memory_budget: u64) -> Self {
        Self { memory_budget, ..self }
    }

    /// Checks the settings and the examples, and returns each class's cost.
    pub(super) fn costs(
        &self,
        examples: &[Example],
        rows: usize,
        classes: usize,
    ) -> Result<Vec<f64>> {
        check_positive("the cost", self.cost)?;
        check_positive("the tolerance", self.tolerance)?;
        let folds = self.calibration_folds.unwrap_or(2);
        require((2..=100).contains(&folds), "calibration folds", "from 2 to 100", folds as f64)?;
        require(classes <= MAX_CLASSES, "the number of classes", "at most 2000", classes as f64)?;
        if examples.is_empty() {
            return Err(SvmError::Empty("examples"));
        }
        check_indices("row", examples.iter().map(Example::row), rows)?;
        check_indices("class", examples.iter().map(Example::class), classes)?;
        let weights = match &self.class_weights {
            ClassWeights::Equal => vec![1.0; classes],
            ClassWeights::Given(weights) => weights.clone(),
            ClassWeights::Balanced => {
                let mut sizes = vec![0.0; classes];
                examples.iter().for_each(|example| sizes[example.class] += example.weight);
                let present = sizes.iter().filter(|&&size| size > 0.0).count();
                let mean = sizes.iter().sum::<f64>() / present as f64;
                sizes.iter().map(|&size| if size > 0.0 { mean / size } else { 1.0 }).collect()
            }
        };
        check_size("class weights", classes, weights.len())?;
        weights.iter().try_for_each(|&weight| check_positive("a class weight", weight))?;
        Ok(weights.iter().map(|weight| weight * self.cost).collect())
    }

    /// The bytes for the row caches of the solvers, which is a quarter of the budget.
    pub(super) fn cache_budget(&self) -> u64 {
        self.memory_budget / 4
    }
}
