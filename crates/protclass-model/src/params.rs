use protclass_features::spectrum::Spectrum;
use protclass_svm::{ClassWeights, SvmParams};

use crate::{
    MapParams, Method, Tuning,
    error::{self, in_range},
    named::named_enum,
};

named_enum! {
    /// How a compact set around a query gives its label.
    ///
    /// ```
    /// assert_eq!("majority".parse::<protclass_model::Vote>()?.name(), "majority");
    /// # Ok::<(), protclass_model::ModelError>(())
    /// ```
    #[derive(Default)]
    Vote {
        /// The largest set whose references all agree. That is always the nearest neighbour's
        /// label, so the set adds evidence and never changes the call.
        #[default]
        Unanimous = "unanimous",
        /// The largest set votes, and needs more than half. This is the rule of Chang et al.
        Majority = "majority",
    }
}

/// The method and its settings. A method ignores the settings that are not its own.
///
/// ```
/// use protclass_model::{Method, ModelParams};
///
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::new(Method::Knn).with_k(3).fit(&set)?;
/// assert_eq!(model.classes(), set.classes());
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ModelParams {
    /// The method. The default is [`Method::Ensemble`].
    pub method: Method,
    /// The gapped dipeptides, and their correspondence analysis.
    pub map: MapParams,
    /// The neighbours that vote in `knn`. The default is 5.
    pub k: usize,
    /// How a compact set votes in `cs` and `cs-1nn`.
    pub vote: Vote,
    /// The k-mer spectra of the SVM, in place of the method's own.
    pub spectra: Option<Vec<Spectrum>>,
    /// Whether spectra get linear kernels in place of Gaussian ones.
    pub linear: bool,
    /// Whether the weights of the kernels are learned by centred alignment.
    pub learn_weights: bool,
    /// The SVM's C, in place of the method's own.
    pub cost: Option<f64>,
    /// Whether the SVM weighs each class inversely to its size.
    pub balanced: bool,
    /// The topics of `plsa-svm`. The default is 80.
    pub topics: usize,
    /// Settings to choose among, by cross-validation inside the training set.
    pub tuning: Tuning,
    /// The seed of inner folds and of the topic model.
    pub seed: u64,
    /// The bytes that an SVM's kernel values may take in training. The default is 4 GB.
    pub memory_budget: u64,
}

impl Default for ModelParams {
    fn default() -> Self {
        Self::new(Method::default())
    }
}

macro_rules! setters {
    ($($setter:ident($field:ident: $kind:ty);)+) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(self, $field: $kind) -> Self {
            Self { $field: $field.into(), ..self }
        }
    )+};
}

impl ModelParams {
    /// A method with its default settings.
    pub fn new(method: Method) -> Self {
        Self {
            method,
            map: MapParams::default(),
            k: 5,
            vote: Vote::default(),
            spectra: None,
            linear: false,
            learn_weights: false,
            cost: None,
            balanced: false,
            topics: 80,
            tuning: Tuning::default(),
            seed: 0,
            memory_budget: SvmParams::default().memory_budget,
        }
    }

    setters! {
        with_method(method: Method);
        with_map(map: MapParams);
        with_k(k: usize);
        with_vote(vote: Vote);
        with_spectra(spectra: Vec<Spectrum>);
        with_linear(linear: bool);
        with_learn_weights(learn_weights: bool);
        with_cost(cost: f64);
        with_balanced(balanced: bool);
        with_topics(topics: usize);
        with_tuning(tuning: Tuning);
        with_seed(seed: u64);
        with_memory_budget(memory_budget: u64);
    }

    /// Refuses bad settings before any long work starts.
    pub(crate) fn check(&self) -> error::Result<()> {
        for &k in self.tuning.k.iter().chain([&self.k]) {
            in_range(k > 0, "k", "at least 1", k as f64)?;
        }
        for &cost in self.tuning.cost.iter().chain(&self.cost) {
            in_range(cost > 0.0 && cost.is_finite(), "the cost", "positive", cost)?;
        }
        for &axes in self.tuning.axes.iter().chain([&self.map.ca.max_axes]) {
            in_range(axes > 0, "the number of axes", "at least 1", axes as f64)?;
        }
        let inertia = self.map.ca.inertia;
        in_range(inertia > 0.0 && inertia <= 1.0, "the inertia", "above 0 and at most 1", inertia)
    }

    pub(crate) fn svm(&self, default_cost: f64) -> SvmParams {
        SvmParams::default()
            .with_cost(self.cost.unwrap_or(default_cost))
            .with_class_weights(if self.balanced {
                ClassWeights::Balanced
            } else {
                ClassWeights::Equal
            })
            .with_seed(self.seed)
            .with_memory_budget(self.memory_budget)
    }
}
