use protclass_model::{Context, CrossValidation, Method, TrainingSet, example};
use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{families, small, three_classes};

#[test]
fn shuffled_labels_bring_every_method_down_to_chance() {
    let (real, context) = (families(45, 4, three_classes), Context::default());
    let mut labels: Vec<_> = (0..180).map(three_classes).collect();
    labels.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let shuffled = TrainingSet::new(real.proteins().to_vec(), labels).unwrap();
    let validation =
        CrossValidation::new(&shuffled, shuffled.stratified_folds(3, 0).unwrap(), &context)
            .unwrap();
    for &method in Method::ALL {
        let evaluation = validation.run(&small(method)).unwrap();
        assert!(evaluation.metrics.accuracy < 0.45, "{evaluation}");
        assert!(evaluation.calibration.bins[9].calls < 5, "{evaluation}");
    }
}

#[test]
fn a_test_proteins_label_has_no_effect_on_its_call() {
    let (set, context) = (families(15, 4, three_classes), Context::default());
    let folds = set.stratified_folds(3, 0).unwrap().only("0").unwrap();
    let moved =
        (0..60).map(|row| three_classes(row / 4 + usize::from(folds.assignment()[row] == 0)));
    let relabelled = TrainingSet::new(set.proteins().to_vec(), moved).unwrap();
    for &method in Method::ALL {
        let [before, after] = [&set, &relabelled].map(|set| {
            let evaluation = CrossValidation::new(set, folds.clone(), &context)
                .unwrap()
                .run(&small(method))
                .unwrap();
            evaluation
                .held_out
                .iter()
                .map(|held| (held.outcome.predicted, held.confidence))
                .collect::<Vec<_>>()
        });
        assert_eq!(before, after, "{method}");
    }
}

#[test]
fn grouped_folds_take_away_what_homology_gave() {
    let (set, context) = (families(45, 4, three_classes), Context::default());
    let run = |folds| {
        let validation =
            CrossValidation::new(&set, folds, &context).unwrap().with_homologues().unwrap();
        let evaluation = validation.run(&small(Method::Ensemble)).unwrap();
        (evaluation.by_homology[0].share, evaluation.metrics.accuracy)
    };
    let (with_homologue, accuracy) = run(set.stratified_folds(3, 0).unwrap());
    assert!(with_homologue > 0.9 && accuracy > 0.9, "{with_homologue} {accuracy}");
    let (with_homologue, accuracy) = run(set.grouped_folds(0.3, 3, 0, &context).unwrap());
    assert!(with_homologue == 0.0 && accuracy < 0.55, "{with_homologue} {accuracy}");
}

#[test]
fn a_class_of_one_is_missed_and_harms_no_other() {
    let proteins = example::training_set().proteins()[..13].to_vec();
    let set =
        TrainingSet::new(proteins, (0..13).map(|row| [if row < 12 { "many" } else { "one" }]))
            .unwrap();
    let context = Context::default();
    let validation =
        CrossValidation::new(&set, set.stratified_folds(5, 0).unwrap(), &context).unwrap();
    for &method in Method::ALL.iter().filter(|&&method| method != Method::Cs) {
        let recalls: Vec<f64> = validation
            .run(&small(method))
            .unwrap()
            .metrics
            .per_class
            .iter()
            .map(|class| class.recall)
            .collect();
        assert_eq!(recalls, [1.0, 0.0], "{method}");
    }
}
