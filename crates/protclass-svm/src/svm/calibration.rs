use libsvm_rs::probability::{multiclass_probability, sigmoid_predict, sigmoid_train};
use rayon::prelude::*;

use super::{SvmParams, pair_index, pairs};
use crate::{Example, Gram, error::Result, example::shuffled_by_class};

/// The slope and offset that turn a pair's decision value into a probability (Platt 1999).
pub(super) type Sigmoid = (f64, f64);

impl SvmParams {
    /// Fits a sigmoid for each pair on out-of-fold decision values, if the settings ask for it.
    pub(super) fn calibrate(
        &self,
        gram: &Gram,
        examples: &[Example],
        costs: &[f64],
    ) -> Result<Option<Vec<Sigmoid>>> {
        let Some(folds) = self.calibration_folds else { return Ok(None) };
        let mut fold_of = vec![0; gram.len()];
        for (place, example) in shuffled_by_class(examples, self.seed).iter().enumerate() {
            fold_of[example.row] = place % folds;
        }
        let classes = costs.len();
        let mut seen = vec![(Vec::new(), Vec::new()); pairs(classes).count()];
        for fold in 0..folds {
            let (held, kept): (Vec<Example>, Vec<_>) =
                examples.iter().partition(|example| fold_of[example.row] == fold);
            let svm = self.train(gram, &kept, costs);
            for held in held.chunks(svm.batch_size()) {
                let rows: Vec<usize> = held.iter().map(Example::row).collect();
                for (example, prediction) in held.iter().zip(svm.predict_gram(gram, &rows)?) {
                    // A machine that never saw one of its classes says nothing about the real one.
                    let trained = |&other: &usize| svm.present[other] && svm.present[example.class];
                    for other in
                        (0..classes).filter(|&other| other != example.class).filter(trained)
                    {
                        let pair = pair_index(classes, example.class, other);
                        seen[pair].0.push(prediction.decisions[pair]);
                        seen[pair].1.push(if example.class < other { 1.0 } else { -1.0 });
                    }
                }
            }
        }
        Ok(Some(seen.par_iter().map(|(values, signs)| fit_sigmoid(values, signs)).collect()))
    }
}

fn fit_sigmoid(values: &[f64], signs: &[f64]) -> Sigmoid {
    // With one class unseen there is nothing to fit, so take 88% at the margin.
    const UNINFORMED: Sigmoid = (-2.0, 0.0);
    if !(signs.contains(&1.0) && signs.contains(&-1.0)) {
        return UNINFORMED;
    }
    let (slope, offset) = sigmoid_train(values, signs);
    if slope < 0.0 {
        return (slope, offset);
    }
    // A machine no better than chance leaves only the sizes of the classes to go by.
    let first = signs.iter().filter(|&&sign| sign > 0.0).count() as f64;
    (0.0, ((signs.len() as f64 - first + 1.0) / (first + 1.0)).ln())
}

/// Couples the pairs' probabilities into one for each class (Wu, Lin and Weng 2004).
pub(super) fn probabilities(present: &[bool], sigmoids: &[Sigmoid], decisions: &[f64]) -> Vec<f64> {
    let classes: Vec<usize> = (0..present.len()).filter(|&class| present[class]).collect();
    let mut pairwise = vec![vec![0.0; classes.len()]; classes.len()];
    for (a, b) in pairs(classes.len()) {
        let pair = pair_index(present.len(), classes[a], classes[b]);
        let (slope, offset) = sigmoids[pair];
        pairwise[a][b] = sigmoid_predict(decisions[pair], slope, offset).clamp(1e-7, 1.0 - 1e-7);
        pairwise[b][a] = 1.0 - pairwise[a][b];
    }
    let mut coupled = vec![1.0; classes.len()];
    if classes.len() > 1 {
        libsvm_rs::set_quiet(true);
        multiclass_probability(classes.len(), &pairwise, &mut coupled);
    }
    let mut all = vec![0.0; present.len()];
    classes.iter().zip(coupled).for_each(|(&class, probability)| all[class] = probability);
    all
}
