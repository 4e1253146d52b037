use std::time::Duration;

use protclass_eval::{Calibration, Metrics, Outcome};
use serde::Serialize;

use crate::{Evidence, Method, error::Result};

/// The call that one protein got while it was held out. [`Evaluation`] has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HeldOut {
    /// The protein's position in the training set.
    pub protein: usize,
    /// Its fold.
    pub fold: usize,
    /// Its true and predicted classes, as the training set numbers them.
    pub outcome: Outcome,
    /// The confidence of the call, if there was one.
    pub confidence: Option<f64>,
    /// What the call rested on.
    pub evidence: Evidence,
    /// Whether it had a close homologue in training, if that was looked for.
    pub close_homologue: Option<bool>,
}

/// The accuracy on some of the test proteins. [`Evaluation`] has an example.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Subset {
    /// What they have in common.
    pub name: &'static str,
    /// How many there are.
    pub proteins: usize,
    /// Their share of all test proteins.
    pub share: f64,
    /// The share of them that was called right, if there are any.
    pub accuracy: Option<f64>,
}

/// How a method did in cross-validation. It displays as a few tables.
///
/// ```
/// use protclass_model::{Context, CrossValidation, Method, ModelParams};
///
/// let (set, context) = (protclass_model::example::training_set(), Context::default());
/// let validation = CrossValidation::new(&set, set.stratified_folds(3, 0)?, &context)?.with_homologues()?;
/// let evaluation = validation.run(&ModelParams::new(Method::Knn))?;
/// assert_eq!(evaluation.held_out.len(), set.proteins().len());
/// assert_eq!(evaluation.by_homology[0].name, "with a close homologue");
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The method.
    pub method: Method,
    /// Accuracy and its relatives, over all folds.
    #[serde(flatten)]
    pub metrics: Metrics,
    /// How true the confidences are.
    pub calibration: Calibration,
    /// The accuracy of the calls that rest on each kind of evidence.
    pub by_evidence: Vec<Subset>,
    /// The accuracy with and without a close homologue in training, if those were looked for.
    pub by_homology: Vec<Subset>,
    /// The axes of each fold's map, if the method has one.
    pub axes: Vec<usize>,
    /// The time taken.
    #[serde(skip)]
    pub elapsed: Duration,
    /// Each test protein's call, in the order of the training set.
    #[serde(skip)]
    pub held_out: Vec<HeldOut>,
}

impl Evaluation {
    pub(super) fn new(
        method: Method,
        classes: &[String],
        held_out: Vec<HeldOut>,
        axes: Vec<usize>,
        elapsed: Duration,
    ) -> Result<Self> {
        let subset = |name, member: &dyn Fn(&HeldOut) -> bool| {
            let proteins = held_out.iter().filter(|held| member(held)).count();
            let right =
                held_out.iter().filter(|held| member(held) && held.outcome.is_right()).count();
            let accuracy = (proteins > 0).then(|| right as f64 / proteins as f64);
            Subset { name, proteins, share: proteins as f64 / held_out.len() as f64, accuracy }
        };
        let by_evidence =
            Evidence::ALL.iter().map(|&kind| subset(kind.name(), &|held| held.evidence == kind));
        let by_homology = [("with a close homologue", true), ("without one", false)]
            .map(|(name, close)| subset(name, &|held| held.close_homologue == Some(close)));
        let calls =
            held_out.iter().filter_map(|held| Some((held.confidence?, held.outcome.is_right())));
        Ok(Self {
            method,
            metrics: Metrics::new(classes, held_out.iter().map(|held| held.outcome.clone()))?,
            calibration: Calibration::new(calls),
            by_evidence: by_evidence.filter(|subset| subset.proteins > 0).collect(),
            by_homology: if by_homology.iter().any(|subset| subset.proteins > 0) {
                by_homology.into()
            } else {
                Vec::new()
            },
            axes,
            elapsed,
            held_out,
        })
    }
}
