use std::sync::atomic::{AtomicUsize, Ordering};

use libsvm_rs::{KernelType, SvmNode, SvmParameter, SvmProblem, predict, train};
use protclass_svm::{ClassWeights, Example, Prediction, Svm, SvmParams};

use crate::{Clouds, all, on_threads};

fn strict(cost: f64) -> SvmParams {
    SvmParams::default().with_cost(cost).with_tolerance(1e-5)
}

fn assert_close(found: &[Prediction], expected: &[Prediction]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        for (a, b) in found.decisions.iter().zip(&expected.decisions) {
            assert!((a - b).abs() < 1e-3, "{a} is not {b}");
        }
    }
}

#[test]
fn decision_values_match_libsvm() {
    let Clouds { gram, examples, .. } = Clouds::new(260, 4, 0.4);
    let nodes = |row: usize| -> Vec<SvmNode> {
        let values = (0..200).map(|other| f64::from(gram.get(row, other)));
        let values = std::iter::once(row as f64 + 1.0).chain(values);
        (0..).zip(values).map(|(index, value)| SvmNode { index, value }).collect()
    };
    let problem = SvmProblem {
        labels: (0..200).map(|row| f64::from(row % 4)).collect(),
        instances: (0..200).map(nodes).collect(),
    };
    for (c, weights) in [(0.5, [1.0; 4]), (100.0, [1.0; 4]), (2.0, [1.0, 3.0, 0.2, 1.0])] {
        let params = strict(c).with_class_weights(ClassWeights::Given(weights.into()));
        let ours = params.fit_gram(&gram, &examples[..200], 4).unwrap();
        let (kernel_type, weight) = (KernelType::Precomputed, (0..).zip(weights).collect());
        let settings = SvmParameter { kernel_type, c, eps: 1e-5, weight, ..Default::default() };
        let theirs = train::svm_train(&problem, &settings);
        for (row, found) in ours.predict_gram(&gram, &all(260)).unwrap().iter().enumerate() {
            let mut values = [0.0; 6];
            let class = predict::predict_values(&theirs, &nodes(row), &mut values) as usize;
            assert!(values.iter().zip(&found.decisions).all(|(a, b)| (a - b).abs() < 1e-3));
            assert_eq!(found.votes[class], found.votes[found.class]);
        }
    }
}

#[test]
fn two_labels_count_half_each() {
    let Clouds { gram, examples, .. } = Clouds::new(150, 3, 0.5);
    let (mut shared, mut repeated) = (Vec::new(), Vec::new());
    for example in examples {
        let (row, class) = (example.row(), example.class());
        let classes = [class, if row % 7 == 0 { (class + 1) % 3 } else { class }];
        shared.extend(Example::shared(row, if row % 7 == 0 { &classes } else { &classes[..1] }));
        repeated.extend(classes.map(|class| Example::new(row, class)));
    }
    let predict = |cost, examples: &[Example]| {
        strict(cost).fit_gram(&gram, examples, 3).unwrap().predict_gram(&gram, &all(150)).unwrap()
    };
    assert_close(&predict(4.0, &shared), &predict(2.0, &repeated));
}

#[test]
fn balanced_weights_make_up_for_class_sizes() {
    let Clouds { gram, mut examples, .. } = Clouds::new(120, 2, 0.6);
    examples.retain(|example| example.class() == 0 || example.row() < 40);
    let fit = |weights| strict(1.0).with_class_weights(weights).fit_gram(&gram, &examples, 2);
    assert_eq!(fit(ClassWeights::Balanced), fit(ClassWeights::Given(vec![40.0 / 60.0, 2.0])));
    assert_ne!(fit(ClassWeights::Balanced), fit(ClassWeights::Equal));
}

#[test]
fn absent_and_one_member_classes_work() {
    let Clouds { gram, mut examples, .. } = Clouds::new(80, 4, 0.1);
    examples.retain(|example| example.class() >= 2 || example.row() == 1);
    let params = strict(100.0).with_calibration_folds(Some(5));
    let found =
        params.fit_gram(&gram, &examples, 4).unwrap().predict_gram(&gram, &all(80)).unwrap();
    for (row, prediction) in found.iter().enumerate() {
        assert!(prediction.class != 0 && (row % 4 == 0 || prediction.class == row % 4));
        let probabilities = prediction.probabilities.as_ref().unwrap();
        assert!(probabilities[0] == 0.0 && (probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    }
    assert!(found[1].probabilities.as_ref().unwrap()[1] > 0.5);

    let lone = params.fit_gram(&gram, &[Example::new(5, 1)], 3).unwrap();
    let prediction = lone.predict_gram(&gram, &[0]).unwrap().remove(0);
    assert_eq!((prediction.class, prediction.probabilities), (1, Some(vec![0.0, 1.0, 0.0])));
}

#[test]
fn probabilities_are_calibrated() {
    let Clouds { gram, examples, .. } = Clouds::new(1800, 3, 0.6);
    let params = SvmParams::default().with_calibration_folds(Some(5));
    let svm = params.fit_gram(&gram, &examples[..600], 3).unwrap();
    let mut bins = [0.0; 5];
    for (row, found) in svm.predict_gram(&gram, &all(1800)).unwrap().iter().enumerate().skip(600) {
        let confidence = found.probabilities.as_ref().unwrap()[found.class];
        bins[(confidence * 5.0) as usize] += confidence - f64::from(found.class == row % 3);
    }
    let error = bins.iter().map(|gap| gap.abs()).sum::<f64>() / 1200.0;
    assert!(error < 0.05, "{error}");
}

#[test]
fn a_stored_model_predicts_as_the_matrix_does_on_any_threads() {
    let Clouds { samples, examples, kernel, gram } = Clouds::new(200, 3, 0.4);
    let params = SvmParams::default().with_calibration_folds(Some(3));
    let svm = on_threads(1, || params.fit_gram(&gram, &examples[50..], 3).unwrap());
    let direct = on_threads(3, || params.fit(&kernel, &samples, &examples[50..], 3, &|_| ()));
    assert_eq!(direct.unwrap(), svm);

    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec((&kernel, &svm), config).unwrap();
    let (kernel, stored): (protclass_svm::Kernel, Svm) =
        bincode::serde::decode_from_slice(&bytes, config).unwrap().0;
    let support = kernel.prepare(&samples.select(stored.support()).unwrap()).unwrap();
    let expected = svm.predict_gram(&gram, &all(200));
    assert_eq!(stored.predict(&support, &samples), expected);
    assert_eq!(stored.predict_values(support.values(&samples).unwrap().view()), expected);
}

/// Fits with room for about 390 rows, and without a limit.
fn bounded_and_whole(clouds: &Clouds) -> [(Svm, Vec<Prediction>); 2] {
    [400_000, u64::MAX].map(|budget| {
        let Clouds { samples, examples, kernel, gram } = clouds;
        let done = AtomicUsize::new(0);
        let progress = |rows| _ = done.fetch_add(rows, Ordering::Relaxed);
        let params = strict(4.0).with_memory_budget(budget);
        let svm = params.fit(kernel, samples, examples, 3, &progress).unwrap();
        assert_eq!(done.into_inner(), samples.len());
        let predictions = svm.predict_gram(gram, &all(samples.len())).unwrap();
        (svm, predictions)
    })
}

#[test]
fn over_the_budget_the_solution_is_exact_if_the_support_fits() {
    let [(bounded, found), (_, expected)] = bounded_and_whole(&Clouds::new(1500, 3, 0.3));
    assert_eq!(bounded.left_out(), 0);
    assert_close(&found, &expected);
}

#[test]
fn over_the_budget_a_larger_support_is_approximated() {
    let [(bounded, found), (whole, expected)] = bounded_and_whole(&Clouds::new(1500, 3, 0.6));
    assert!(bounded.left_out() > 0 && bounded.support().len() < whole.support().len());
    let right = |all: &[Prediction]| (0..1500).filter(|&row| all[row].class == row % 3).count();
    assert!(right(&found) + 45 > right(&expected), "{} {}", right(&found), right(&expected));
}
