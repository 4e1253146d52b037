//! Fused kernels over several views of the same samples, and a multi-class SVM on any kernel.
//!
//! [`Samples`] holds the views: sparse counts, such as k-mer spectra, or dense rows. A [`Kernel`] is
//! a weighted sum of a linear or Gaussian kernel on each, raised to a power. The plain sum of
//! Gaussians on spectra is SpectrumKernel+ (Mei and Fei 2010, BMC Bioinformatics 11 Suppl 1, S17).
//! An [`Svm`] is LIBSVM's one-against-one C-SVC (Chang and Lin 2011, ACM TIST 2(3), 27), solved by
//! `libsvm-rs`, whose messages this crate turns off for the whole process.
//!
//! A kernel value takes time in proportion to one sample's non-zero features, and 128 are computed at
//! once. Training on `n` rows takes `n^2 / 2` values, and no more memory for them than
//! [`SvmParams::memory_budget`]. A prediction takes one value for each support vector.
//!
//! ```
//! use protclass_svm::{Counts, Example, KernelParams, Samples, SvmParams, gram_matrices};
//!
//! // Twenty documents over three words. Class 0 prefers the first word, and class 1 the second.
//! let words = (0..20).map(|row| [(row % 2, 5 + row), (2, 3)]);
//! let samples = Samples::default().with_counts([Counts::from_rows(3, words)?])?;
//! let labelled = |rows: &[usize]| -> Vec<Example> {
//!     rows.iter().map(|&row| Example::new(row, row % 2)).collect()
//! };
//! let params = SvmParams::default().with_cost(1000.0).with_tolerance(1e-4);
//!
//! // Cross-validation: each fold has its own gamma, and all share the dot products.
//! let halves: [Vec<usize>; 2] = [(0..10).collect(), (10..20).collect()];
//! let kernels = [
//!     KernelParams::default().fit(&samples, &halves[0])?,
//!     KernelParams::default().fit(&samples, &halves[1])?,
//! ];
//! let grams = gram_matrices(&[(&kernels[0], &samples), (&kernels[1], &samples)], &|_| ())?;
//! for (fold, gram) in grams.iter().enumerate() {
//!     let (train, test) = (&halves[fold], &halves[1 - fold]);
//!     let predictions = params.fit_gram(gram, &labelled(train), 2)?.predict_gram(gram, test)?;
//!     assert!(test.iter().zip(predictions).all(|(row, found)| found.class == row % 2));
//! }
//!
//! // A model to keep is the kernel, the SVM, and whatever rebuilds the support vectors' views.
//! let rows: Vec<usize> = (0..20).collect();
//! let kernel = KernelParams::default().fit(&samples, &rows)?;
//! let params = params.with_calibration_folds(Some(5));
//! let svm = params.fit(&kernel, &samples, &labelled(&rows), 2, &|_| ())?;
//! let support = kernel.prepare(&samples.select(svm.support())?)?;
//!
//! let query = Samples::default().with_counts([Counts::from_rows(3, [[(1, 8), (2, 2)]])?])?;
//! let prediction = svm.predict(&support, &query)?.remove(0);
//! assert_eq!(prediction.class, 1);
//! assert!(prediction.probabilities.is_some_and(|p| p[1] > 0.8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod example;
mod kernel;
mod samples;
mod svm;

pub use error::SvmError;
pub use example::Example;
pub use kernel::{Gram, Kernel, KernelParams, Prepared, Term, gram_matrices};
pub use protclass_math::{Counts, Table, View};
pub use samples::Samples;
pub use svm::{ClassWeights, Prediction, Svm, SvmParams};
