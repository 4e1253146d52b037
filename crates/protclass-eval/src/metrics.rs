use serde::Serialize;

use crate::EvalError;

/// The true and the predicted class of one sample. [`Metrics`] has an example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The classes that count as right. A wrong call is charged to the first.
    pub truth: Vec<usize>,
    /// The call, if there was one.
    pub predicted: Option<usize>,
}

impl Outcome {
    /// The outcome of one sample.
    pub fn new(truth: impl Into<Vec<usize>>, predicted: Option<usize>) -> Self {
        Self { truth: truth.into(), predicted }
    }

    /// Whether the call is one of the true classes.
    pub fn is_right(&self) -> bool {
        self.predicted.is_some_and(|class| self.truth.contains(&class))
    }
}

/// How well one class was predicted, against all the others. [`Metrics`] has an example.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassMetrics {
    /// The name of the class.
    pub class: String,
    /// How many samples truly are in it.
    pub support: usize,
    /// TP / (TP + FP).
    pub precision: f64,
    /// TP / (TP + FN), also called sensitivity.
    pub recall: f64,
    /// TN / (TN + FP).
    pub specificity: f64,
    /// The harmonic mean of precision and recall.
    pub f1: f64,
    /// Matthews' correlation coefficient.
    pub mcc: f64,
    /// (TP + TN) / all.
    pub accuracy: f64,
    /// The share of its samples that got any call.
    pub coverage: f64,
}

/// The quality of a set of calls. A sample without a call lowers accuracy and recall, and not
/// precision. A ratio with nothing to divide by is zero.
///
/// ```
/// use protclass_eval::{Metrics, Outcome};
///
/// let outcomes = [Outcome::new([0], Some(0)), Outcome::new([0, 1], Some(1)), Outcome::new([1], None)];
/// let metrics = Metrics::new(&["in", "out"], outcomes)?;
/// assert_eq!((metrics.precision, metrics.per_class[1].recall), (1.0, 0.5));
/// # Ok::<(), protclass_eval::EvalError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Metrics {
    /// The number of samples.
    pub samples: usize,
    /// Right calls over all samples, which is also the overall recall.
    pub accuracy: f64,
    /// Calls over all samples.
    pub coverage: f64,
    /// Right calls over calls.
    pub precision: f64,
    /// The harmonic mean of overall precision and recall.
    pub f1: f64,
    /// The mean F1 of the classes that are true of, or called for, some sample.
    pub macro_f1: f64,
    /// The mean specificity of those classes.
    pub specificity: f64,
    /// Matthews' correlation for many classes (Gorodkin 2004).
    pub mcc: f64,
    /// Each class against the rest.
    pub per_class: Vec<ClassMetrics>,
    /// Counts with a row for each true class and a column for each predicted one. One more column
    /// counts the samples without a call.
    pub confusion: Vec<Vec<usize>>,
}

impl Metrics {
    /// Scores `outcomes`, whose class numbers index `classes`.
    pub fn new(
        classes: &[impl AsRef<str>],
        outcomes: impl IntoIterator<Item = Outcome>,
    ) -> Result<Self, EvalError> {
        let count = classes.len();
        let mut confusion = vec![vec![0; count + 1]; count];
        for (sample, outcome) in outcomes.into_iter().enumerate() {
            if let Some(&class) =
                outcome.truth.iter().chain(&outcome.predicted).find(|&&class| class >= count)
            {
                return Err(EvalError::UnknownClass { class, classes: count });
            }
            let first = *outcome.truth.first().ok_or(EvalError::NoTruth(sample))?;
            let called = outcome.predicted.unwrap_or(count);
            confusion[if outcome.is_right() { called } else { first }][called] += 1;
        }
        let truths: Vec<f64> =
            confusion.iter().map(|row| row.iter().sum::<usize>() as f64).collect();
        let column = |class: usize| confusion.iter().map(|row| row[class]).sum::<usize>() as f64;
        let calls: Vec<f64> = (0..=count).map(column).collect();
        let total: f64 = truths.iter().sum();
        let right = (0..count).map(|class| confusion[class][class]).sum::<usize>() as f64;

        let one_class = |(class, name): (usize, &str)| {
            let (hits, truth, called) =
                (confusion[class][class] as f64, truths[class], calls[class]);
            let rejections = total - truth - called + hits;
            ClassMetrics {
                class: name.into(),
                support: truth as usize,
                precision: ratio(hits, called),
                recall: ratio(hits, truth),
                specificity: ratio(rejections, total - truth),
                f1: ratio(2.0 * hits, truth + called),
                mcc: correlation(
                    hits + rejections,
                    &[truth, total - truth],
                    &[called, total - called],
                ),
                accuracy: ratio(hits + rejections, total),
                coverage: ratio(truth - confusion[class][count] as f64, truth),
            }
        };
        let per_class: Vec<ClassMetrics> =
            classes.iter().map(AsRef::as_ref).enumerate().map(one_class).collect();
        let seen: Vec<usize> =
            (0..count).filter(|&class| truths[class] + calls[class] > 0.0).collect();
        let mean = |value: fn(&ClassMetrics) -> f64| {
            ratio(seen.iter().map(|&class| value(&per_class[class])).sum(), seen.len() as f64)
        };
        let answered = total - calls[count];
        Ok(Self {
            samples: total as usize,
            accuracy: ratio(right, total),
            coverage: ratio(answered, total),
            precision: ratio(right, answered),
            f1: ratio(2.0 * right, total + answered),
            macro_f1: mean(|class| class.f1),
            specificity: mean(|class| class.specificity),
            mcc: correlation(right, &truths, &calls),
            per_class,
            confusion,
        })
    }
}

pub(crate) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// Matthews' correlation from the right calls and the two margins of a confusion matrix.
fn correlation(right: f64, truths: &[f64], calls: &[f64]) -> f64 {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let total: f64 = truths.iter().sum();
    let spread = (total * total - dot(truths, truths)) * (total * total - dot(calls, calls));
    ratio(right * total - dot(truths, calls), spread.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example() {
        let cells =
            [(0, Some(0), 6), (0, Some(1), 2), (1, Some(0), 1), (1, Some(1), 3), (2, None, 2)];
        let outcomes =
            cells.iter().flat_map(|&(truth, call, n)| vec![Outcome::new([truth], call); n]);
        let metrics = Metrics::new(&["a", "b", "c", "unused"], outcomes).unwrap();
        let a = &metrics.per_class[0];
        for (found, expected) in [
            (metrics.accuracy, 9.0 / 14.0),
            (metrics.coverage, 12.0 / 14.0),
            (metrics.precision, 0.75),
            (metrics.macro_f1, (0.8 + 6.0 / 9.0) / 3.0),
            (metrics.mcc, 50.0 / (112.0_f64 * 118.0).sqrt()),
            (a.precision, 6.0 / 7.0),
            (a.recall, 0.75),
            (a.specificity, 5.0 / 6.0),
            (a.mcc, (6.0 * 5.0 - 2.0) / (7.0_f64 * 8.0 * 6.0 * 7.0).sqrt()),
            (metrics.per_class[2].coverage, 0.0),
        ] {
            assert!((found - expected).abs() < 1e-12, "{found} {expected}");
        }
        assert_eq!(metrics.confusion[2], [0, 0, 0, 0, 2]);
    }

    #[test]
    fn bad_outcomes_are_errors() {
        assert_eq!(Metrics::new(&["a"], [Outcome::new([], None)]), Err(EvalError::NoTruth(0)));
        assert!(Metrics::new(&["a"], [Outcome::new([0], Some(1))]).is_err());
    }
}
