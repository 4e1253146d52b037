use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FittedTerm, Kernel, unit_scale};
use crate::{
    Samples,
    error::{Result, SvmError, check_indices, check_positive, check_size},
    samples::Features,
};

/// The kernel of one view, and its weight in the sum.
///
/// ```
/// let narrow = protclass_svm::Term::gaussian().with_gamma_factor(2.0).with_weight(0.2);
/// assert_eq!(narrow.gamma_factor, Some(2.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The weight, zero or more.
    pub weight: f64,
    /// `None` for the dot product. Otherwise the kernel is `exp(-gamma |x - y|^2)`, where gamma is
    /// this factor over the mean squared distance between the training rows.
    pub gamma_factor: Option<f64>,
}

impl Term {
    /// A Gaussian kernel with a weight and a factor of 1.
    pub fn gaussian() -> Self {
        Self { weight: 1.0, gamma_factor: Some(1.0) }
    }

    /// The dot product, with a weight of 1.
    pub fn linear() -> Self {
        Self { weight: 1.0, gamma_factor: None }
    }

    /// Sets [`weight`](Self::weight).
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Sets [`gamma_factor`](Self::gamma_factor), which makes the kernel Gaussian.
    #[must_use]
    pub fn with_gamma_factor(self, factor: f64) -> Self {
        Self { gamma_factor: Some(factor), ..self }
    }

    fn fit(&self, view: &Features, rows: &[usize]) -> Result<FittedTerm> {
        let (columns, dense) = (view.shape().1, matches!(view, Features::Dense(_)));
        let mut term =
            FittedTerm { weight: self.weight as f32, gamma: None, columns, dense, centre: vec![] };
        if let Some(factor) = self.gamma_factor {
            check_positive("the gamma factor", factor)?;
            let (mean, variance) = spread(view, rows);
            // Rows that are all alike have no scale of their own.
            let distance = if variance > 0.0 { 2.0 * variance } else { 1.0 };
            term.gamma = Some((factor / distance).min(1e30) as f32);
            if dense {
                term.centre = mean.into_iter().map(|value| value as f32).collect();
            }
        }
        Ok(term)
    }
}

impl Default for Term {
    fn default() -> Self {
        Self::gaussian()
    }
}

/// The mean of the rows, and their mean squared distance from it.
fn spread(view: &Features, rows: &[usize]) -> (Vec<f64>, f64) {
    let (mut mean, n) = (vec![0.0; view.shape().1], rows.len() as f64);
    let variance = match view {
        Features::Counts(counts) => {
            for &row in rows {
                let scale = unit_scale(counts, row) / n;
                for count in counts.row(row) {
                    mean[count.column()] += f64::from(count.value()) * scale;
                }
            }
            let filled = rows.iter().filter(|&&row| counts.squared_norm(row) > 0).count();
            let variance = filled as f64 / n - mean.iter().map(|m| m * m).sum::<f64>();
            // Anything less is rounding.
            if variance > 1e-9 { variance } else { 0.0 }
        }
        Features::Dense(table) => {
            let values = |row| table.row(row).iter().map(|&value| f64::from(value));
            for &row in rows {
                mean.iter_mut().zip(values(row)).for_each(|(sum, value)| *sum += value);
            }
            mean.iter_mut().for_each(|sum| *sum /= n);
            let squares = |&row| values(row).zip(&mean).map(|(x, m)| (x - m) * (x - m));
            rows.iter().flat_map(squares).sum::<f64>() / n
        }
    };
    (mean, variance)
}

/// The settings of a fused kernel: a weighted sum of one kernel for each view, raised to a power.
///
/// The default is the plain sum of Gaussian kernels, which on k-mer spectra is SpectrumKernel+.
///
/// ```
/// use protclass_svm::{KernelParams, Samples, Table, Term};
///
/// let points = Table::from_vec(1, vec![1.0, 3.0])?;
/// let samples = Samples::default().with_dense(points.view())?;
/// let params = KernelParams::default().with_terms([Term::linear()]).with_power(2);
/// assert_eq!(params.fit(&samples, &[0, 1])?.gram(&samples, &|_| ())?.get(0, 1), 9.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KernelParams {
    /// One term for each view, or a single term that serves them all.
    pub terms: Vec<Term>,
    /// The power of the weighted sum, from 1 to 8.
    pub power: u32,
}

impl Default for KernelParams {
    fn default() -> Self {
        Self { terms: vec![Term::gaussian()], power: 1 }
    }
}

impl KernelParams {
    /// Sets [`terms`](Self::terms).
    #[must_use]
    pub fn with_terms(self, terms: impl IntoIterator<Item = Term>) -> Self {
        Self { terms: terms.into_iter().collect(), ..self }
    }

    /// Sets [`power`](Self::power).
    #[must_use]
    pub fn with_power(self, power: u32) -> Self {
        Self { power, ..self }
    }

    /// Fits each view's gamma on the given rows, and on no others.
    pub fn fit(&self, samples: &Samples, rows: &[usize]) -> Result<Kernel> {
        if rows.is_empty() {
            return Err(SvmError::Empty("rows"));
        }
        check_indices("row", rows.iter().copied(), samples.len())?;
        if self.terms.len() != 1 {
            check_size("kernel terms", samples.views(), self.terms.len())?;
        }
        let views = samples.views.par_iter().enumerate();
        let terms = views.map(|(i, view)| self.terms[i % self.terms.len()].fit(view, rows));
        Kernel::new(terms.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?, self.power)
    }
}
