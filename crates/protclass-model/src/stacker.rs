//! A conditional logit: each class has the same few features, one weight a feature serves all
//! classes, and the softmax of the sums is the probabilities. With so few weights it can be fitted
//! on twenty proteins or on a thousand classes.

use protclass_math::nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::error::{Result, consistent};

const MAX_STEPS: usize = 50;

/// The features of each class for one protein, class after class.
pub(crate) type Features = Vec<f64>;

/// A held-out protein's features and true classes.
pub(crate) struct Case<'a> {
    pub(crate) features: Features,
    pub(crate) truth: &'a [usize],
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Stacker {
    weights: Vec<f64>,
}

impl Stacker {
    /// Maximises the likelihood by Newton's method, with a penalty of `ridge` on each weight's
    /// squared distance from its value in `prior`.
    pub(crate) fn fit(cases: &[Case], prior: &[f64], ridge: f64) -> Self {
        let prior = DVector::from_column_slice(prior);
        let objective = |weights: &DVector<f64>| {
            let mut sums = Sums::over(cases, weights.as_slice());
            sums.loss += 0.5 * ridge * (weights - &prior).norm_squared();
            sums.gradient += ridge * (weights - &prior);
            sums.hessian += ridge * DMatrix::identity(prior.len(), prior.len());
            sums
        };
        let (mut weights, mut here) = (prior.clone(), objective(&prior));
        for _ in 0..MAX_STEPS {
            let Some(step) = here.hessian.clone().cholesky().map(|root| root.solve(&here.gradient))
            else {
                break;
            };
            if step.dot(&here.gradient) < 1e-6 {
                break;
            }
            let tries = (0..20).map(|halvings| &weights - &step * 0.5_f64.powi(halvings));
            let Some(better) = tries
                .map(|next| (objective(&next), next))
                .find(|(there, _)| there.loss < here.loss)
            else {
                break;
            };
            (here, weights) = better;
        }
        Self { weights: weights.as_slice().to_vec() }
    }

    pub(crate) fn probabilities(&self, features: &[f64]) -> Vec<f64> {
        self.shifted(features, |_| 0.0)
    }

    /// The probabilities with `shift(class)` added to each class's log-odds.
    pub(crate) fn shifted(&self, features: &[f64], shift: impl Fn(usize) -> f64) -> Vec<f64> {
        softmax(features, &self.weights, shift)
    }

    pub(crate) fn check(&self, features: usize) -> Result<()> {
        let sound =
            self.weights.len() == features && self.weights.iter().all(|weight| weight.is_finite());
        consistent(sound, "confidence weights")
    }
}

fn softmax(features: &[f64], weights: &[f64], shift: impl Fn(usize) -> f64) -> Vec<f64> {
    let sum = |class: &[f64]| {
        class.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>()
    };
    let mut scores: Vec<f64> = features
        .chunks_exact(weights.len())
        .enumerate()
        .map(|(class, own)| sum(own) + shift(class))
        .collect();
    let top = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f64 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores
}

/// The negative log-likelihood and its derivatives.
struct Sums {
    loss: f64,
    gradient: DVector<f64>,
    hessian: DMatrix<f64>,
}

impl Sums {
    fn zero(size: usize) -> Self {
        Self { loss: 0.0, gradient: DVector::zeros(size), hessian: DMatrix::zeros(size, size) }
    }

    /// Fixed chunks, added in order, give the same bits on any number of threads.
    fn over(cases: &[Case], weights: &[f64]) -> Self {
        let chunk = |cases: &[Case]| {
            cases.iter().fold(Self::zero(weights.len()), |sums, case| sums.with(case, weights))
        };
        let parts: Vec<Self> = cases.par_chunks(256).map(chunk).collect();
        parts.into_iter().fold(Self::zero(weights.len()), |all, part| Self {
            loss: all.loss + part.loss,
            gradient: all.gradient + part.gradient,
            hessian: all.hessian + part.hessian,
        })
    }

    fn with(mut self, case: &Case, weights: &[f64]) -> Self {
        let size = weights.len();
        let of = |class: usize| {
            protclass_math::nalgebra::DVectorView::from_slice(&case.features[class * size..], size)
        };
        let probabilities = softmax(&case.features, weights, |_| 0.0);
        let mut mean = DVector::zeros(size);
        for (class, &probability) in probabilities.iter().enumerate() {
            mean.axpy(probability, &of(class), 1.0);
            self.hessian.syger(probability, &of(class), &of(class), 1.0);
        }
        self.hessian.syger(-1.0, &mean, &mean, 1.0);
        self.gradient += mean;
        let share = (case.truth.len() as f64).recip();
        for &class in case.truth {
            self.loss -= share * probabilities[class].max(f64::MIN_POSITIVE).ln();
            self.gradient.axpy(-share, &of(class), 1.0);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_that_is_right_three_times_in_four_gets_that_confidence() {
        let case = |index: usize| Case {
            features: vec![1.0, 0.0],
            truth: if index.is_multiple_of(4) { &[1] } else { &[0] },
        };
        let stacker = Stacker::fit(&(0..4000).map(case).collect::<Vec<_>>(), &[9.0], 0.01);
        assert!((stacker.probabilities(&[1.0, 0.0])[0] - 0.75).abs() < 1e-3);
    }

    #[test]
    fn without_cases_the_prior_stands() {
        assert_eq!(Stacker::fit(&[], &[2.0, -1.0], 1.0).weights, [2.0, -1.0]);
    }
}
