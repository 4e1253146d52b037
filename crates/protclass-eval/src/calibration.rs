use serde::Serialize;

use crate::metrics::ratio;

const BINS: usize = 10;

/// The calls whose confidence falls in one tenth of the scale. [`Calibration`] has an example.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CalibrationBin {
    /// The lowest confidence that belongs here.
    pub from: f64,
    /// The number of calls.
    pub calls: usize,
    /// Their mean confidence.
    pub confidence: f64,
    /// The share of them that is right.
    pub accuracy: f64,
}

/// How well confidences match the share of calls that are right.
///
/// ```
/// let calibration = protclass_eval::Calibration::new([(0.5, true), (0.5, false), (0.9, true), (0.9, true)]);
/// assert!((calibration.expected_error - 0.05).abs() < 1e-9);
/// assert_eq!((calibration.bins[9].calls, calibration.bins[9].accuracy), (2, 1.0));
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Calibration {
    /// The expected calibration error: the mean gap between a call's bin's confidence and accuracy.
    pub expected_error: f64,
    /// Ten bins of equal width. The last holds the calls at 0.9 or more.
    pub bins: Vec<CalibrationBin>,
}

impl Calibration {
    /// Bins calls, each a confidence from 0 to 1 and whether it was right.
    pub fn new(calls: impl IntoIterator<Item = (f64, bool)>) -> Self {
        let mut sums = [(0_usize, 0.0, 0.0); BINS];
        for (confidence, right) in calls {
            let sum = &mut sums[((confidence * BINS as f64) as usize).min(BINS - 1)];
            *sum = (sum.0 + 1, sum.1 + confidence, sum.2 + f64::from(right));
        }
        let gap = sums.iter().map(|sum| (sum.1 - sum.2).abs()).sum();
        let bin =
            |(index, &(calls, confidence, right)): (usize, &(usize, f64, f64))| CalibrationBin {
                from: index as f64 / BINS as f64,
                calls,
                confidence: ratio(confidence, calls as f64),
                accuracy: ratio(right, calls as f64),
            };
        Self {
            expected_error: ratio(gap, sums.iter().map(|sum| sum.0 as f64).sum()),
            bins: sums.iter().enumerate().map(bin).collect(),
        }
    }
}
