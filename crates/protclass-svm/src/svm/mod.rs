//! The one-against-one C-SVC.

mod binary;
mod calibration;
mod params;
mod predict;
mod train;
mod working_set;

pub use params::{ClassWeights, SvmParams};
pub use predict::Prediction;
use serde::{Deserialize, Serialize};

use self::{binary::Machine, calibration::Sigmoid, params::MAX_CLASSES};
use crate::error::{Result, SvmError, check_indices, check_size};

/// A fitted multi-class SVM: the rows of its support vectors and their coefficients.
///
/// It holds neither the kernel nor the vectors. To predict, give it the kernel's values in one of
/// three forms: [`predict`](Self::predict), [`predict_gram`](Self::predict_gram) or
/// [`predict_values`](Self::predict_values).
///
/// ```
/// use protclass_svm::{Example, Gram, SvmParams, Table};
///
/// let x = [-3.0, -1.0, 1.0];
/// let examples = [Example::new(0, 0), Example::new(1, 0), Example::new(2, 1)];
/// let svm = SvmParams::default().fit_gram(&Gram::from_fn(3, &|i, j| x[i] * x[j])?, &examples, 2)?;
/// assert_eq!(svm.support(), [1, 2]);
/// let values = Table::from_fn(1, 2, |_, column| 0.5 * x[svm.support()[column]]);
/// assert_eq!(svm.predict_values(values.view())?[0].margins, [-0.5, 0.5]);
/// # Ok::<(), protclass_svm::SvmError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Svm {
    /// Whether each class had examples.
    present: Vec<bool>,
    support: Vec<usize>,
    machines: Vec<Machine>,
    sigmoids: Option<Vec<Sigmoid>>,
    left_out: usize,
}

impl Svm {
    /// The number of classes, with those that had no examples.
    pub fn classes(&self) -> usize {
        self.present.len()
    }

    /// The rows of the support vectors, ascending.
    pub fn support(&self) -> &[usize] {
        &self.support
    }

    /// The pairs of classes, in the order of [`Prediction::decisions`]: (0, 1), (0, 2), ... (1, 2), ...
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        pairs(self.classes())
    }

    /// How many rows were found inside a margin but outside the last working set of
    /// [`SvmParams::fit`]. Zero means that the solution is exact.
    pub fn left_out(&self) -> usize {
        self.left_out
    }
}

fn pairs(classes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..classes).flat_map(move |a| (a + 1..classes).map(move |b| (a, b)))
}

/// The place among [`pairs`] of two different classes, in either order.
fn pair_index(classes: usize, a: usize, b: usize) -> usize {
    let (a, b) = (a.min(b), a.max(b));
    a * (2 * classes - a - 1) / 2 + b - a - 1
}

#[derive(Deserialize)]
struct Unchecked {
    present: Vec<bool>,
    support: Vec<usize>,
    machines: Vec<Machine>,
    sigmoids: Option<Vec<Sigmoid>>,
    left_out: usize,
}

impl TryFrom<Unchecked> for Svm {
    type Error = SvmError;

    fn try_from(svm: Unchecked) -> Result<Self> {
        let Unchecked { present, support, machines, sigmoids, left_out } = svm;
        if !present.contains(&true) {
            return Err(SvmError::Empty("classes"));
        }
        check_indices("class", [present.len() - 1], MAX_CLASSES)?;
        check_size("pairs of classes", pairs(present.len()).count(), machines.len())?;
        let terms = machines.iter().flat_map(|machine| &machine.terms);
        check_indices("support vector", terms.map(|&(place, _)| place as usize), support.len())?;
        if let Some(sigmoids) = &sigmoids {
            check_size("sigmoids", machines.len(), sigmoids.len())?;
            let stray = sigmoids.iter().position(|(a, b)| !(a.is_finite() && b.is_finite()));
            stray.map_or(Ok(()), |pair| Err(SvmError::NotFinite(pair)))?;
        }
        Ok(Self { present, support, machines, sigmoids, left_out })
    }
}
