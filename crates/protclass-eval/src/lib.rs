//! Cross-validation folds and classification metrics, for any kind of sample.
//!
//! Classes are numbered from zero. Everything takes time linear in the samples, apart from a sort
//! and the confusion matrix.
//!
//! ```
//! use protclass_eval::{Folds, Metrics, Outcome};
//!
//! let classes = [0, 0, 0, 1, 1, 1];
//! let folds = Folds::stratified(&classes, 3, 0)?;
//! assert!(folds.splits().all(|split| split.test.len() == 2));
//!
//! let outcomes = classes.iter().map(|&class| Outcome::new([class], Some(0)));
//! let metrics = Metrics::new(&["even", "odd"], outcomes)?;
//! assert_eq!(metrics.accuracy, 0.5);
//! # Ok::<(), protclass_eval::EvalError>(())
//! ```

mod calibration;
mod error;
mod folds;
mod metrics;

pub use calibration::{Calibration, CalibrationBin};
pub use error::EvalError;
pub use folds::{Folds, Split};
pub use metrics::{ClassMetrics, Metrics, Outcome};
