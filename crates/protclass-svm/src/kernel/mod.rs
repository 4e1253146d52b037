//! Fused kernels, and the code that evaluates them a tile of rows at a time.

mod alignment;
mod count_rows;
mod count_tile;
mod gram;
mod params;
mod prepared;
mod tile;

pub use gram::{Gram, gram_matrices};
pub use params::{KernelParams, Term};
pub use prepared::Prepared;
use protclass_math::Counts;
use serde::{Deserialize, Serialize};
pub(crate) use tile::{LANES, Lanes, tile_rows};

use crate::{
    Samples,
    error::{Result, SvmError, check_size, require},
};

/// A fitted fused kernel. Its value for two samples doesn't depend on their order, on the other
/// samples or on the thread count.
///
/// ```
/// use protclass_svm::{KernelParams, Samples, Table};
///
/// let samples = Samples::default().with_dense(Table::from_vec(1, vec![0.0, 2.0])?.view())?;
/// let kernel = KernelParams::default().fit(&samples, &[0, 1])?;
/// assert_eq!(kernel.gammas(), [Some(0.5)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Kernel {
    terms: Vec<FittedTerm>,
    power: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct FittedTerm {
    weight: f32,
    gamma: Option<f32>,
    columns: usize,
    dense: bool,
    /// Taken from the rows of a dense Gaussian view, so that distances from dot products keep
    /// their digits. Empty for other views.
    centre: Vec<f32>,
}

#[derive(Deserialize)]
struct Unchecked {
    terms: Vec<FittedTerm>,
    power: u32,
}

impl TryFrom<Unchecked> for Kernel {
    type Error = SvmError;

    fn try_from(Unchecked { terms, power }: Unchecked) -> Result<Self> {
        Self::new(terms, power)
    }
}

impl Kernel {
    fn new(terms: Vec<FittedTerm>, power: u32) -> Result<Self> {
        require((1..=8).contains(&power), "the power", "from 1 to 8", power.into())?;
        for term in &terms {
            for (name, value) in [("a weight", term.weight), ("gamma", term.gamma.unwrap_or(0.0))] {
                let ok = value >= 0.0 && value.is_finite();
                require(ok, name, "finite and not negative", value.into())?;
            }
            let centred = if term.dense && term.gamma.is_some() { term.columns } else { 0 };
            check_size("values in the centre", centred, term.centre.len())?;
        }
        if terms.iter().all(|term| term.weight == 0.0) {
            return Err(SvmError::Empty("views with a weight above zero"));
        }
        Ok(Self { terms, power })
    }

    /// The weight of each view.
    pub fn weights(&self) -> Vec<f32> {
        self.terms.iter().map(|term| term.weight).collect()
    }

    /// The gamma of each view, or `None` where its kernel is linear.
    pub fn gammas(&self) -> Vec<Option<f32>> {
        self.terms.iter().map(|term| term.gamma).collect()
    }

    /// The kernel's values among all the samples. `progress` counts rows.
    pub fn gram(&self, samples: &Samples, progress: &(dyn Fn(usize) + Sync)) -> Result<Gram> {
        Ok(gram_matrices(&[(self, samples)], progress)?.remove(0))
    }
}

/// What scales a row of counts to unit length. A row of zeros stays as it is.
fn unit_scale(counts: &Counts, row: usize) -> f64 {
    1.0 / (counts.squared_norm(row).max(1) as f64).sqrt()
}
