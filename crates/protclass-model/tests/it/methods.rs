use protclass_model::{
    Context, Evidence, Method, ModelError, Reason, TrainingSet, Tuning, Vote, example,
};
use protclass_seq::Protein;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{families, random_protein, small, three_classes};

fn protein(id: &str, residues: &str) -> Protein {
    Protein::new(id, residues.parse().unwrap())
}

#[test]
fn a_prediction_depends_on_nothing_but_the_protein() {
    let set = example::training_set();
    let mut queries = families(5, 2, three_classes).proteins().to_vec();
    queries.extend_from_slice(&set.proteins()[..3]);
    for &method in Method::ALL {
        let model = small(method).fit(&set).unwrap();
        let together = model.predict(&queries).unwrap();
        for (query, expected) in queries.chunks(1).zip(&together) {
            assert_eq!(&model.predict(query).unwrap()[0], expected, "{method}");
            assert!(
                expected.label.is_none()
                    || (expected.scores.iter().sum::<f64>() - 1.0).abs() < 1e-6
            );
        }
        let context = Context::default();
        let streamed = model.predict_stream(queries.iter().cloned().map(Ok), &context);
        assert_eq!(streamed.map(|row| row.unwrap().1).collect::<Vec<_>>(), together);
    }
}

#[test]
fn unusable_records_keep_their_place() {
    let queries = [
        ("empty", ""),
        ("fine", "MDEED"),
        ("unknown", "XXXXXXXX"),
        ("tiny", "M"),
        ("gaps", "AXAXAXAXAXA"),
    ];
    let queries = queries.map(|(id, residues)| protein(id, residues));
    for &method in Method::ALL.iter().filter(|&&method| method != Method::Cs) {
        let predictions =
            small(method).fit(&example::training_set()).unwrap().predict(&queries).unwrap();
        let reasons: Vec<_> = predictions.iter().map(|prediction| prediction.reason).collect();
        let short = Some(Reason::TooShort);
        assert_eq!(reasons, [Some(Reason::Empty), None, Some(Reason::OnlyUnknown), short, short]);
        assert!(
            predictions
                .iter()
                .all(|prediction| prediction.label.is_some() != prediction.reason.is_some())
        );
    }
}

#[test]
fn two_proteins_are_enough_to_train_on() {
    let set = families(2, 1, three_classes);
    for &method in Method::ALL {
        let predictions = small(method).fit(&set).unwrap().predict(set.proteins()).unwrap();
        let labels: Vec<_> =
            predictions.iter().map(|prediction| prediction.label.as_deref()).collect();
        assert_eq!(labels, [Some("class 0"), Some("class 1")], "{method}");
    }
}

#[test]
fn bad_training_sets_are_named() {
    let fine = || vec![protein("a", "MKKIACLSAL"), protein("b", "MIREERLLKV")];
    assert!(matches!(TrainingSet::new(fine(), [["x"], ["x"]]), Err(ModelError::TooFewClasses(_))));
    assert!(matches!(TrainingSet::new(fine(), [["x"]]), Err(ModelError::LabelCount { .. })));
    assert!(
        matches!(TrainingSet::new(fine(), [vec!["x"], vec![]]), Err(ModelError::Unlabelled(id)) if id == "b")
    );
    let with_empty = vec![protein("a", "MKKIACLSAL"), protein("b", "")];
    assert!(
        matches!(TrainingSet::new(with_empty, [["x"], ["y"]]), Err(ModelError::Unusable { id, .. }) if id == "b")
    );
    assert!(matches!(
        small(Method::Knn).with_k(0).fit(&example::training_set()),
        Err(ModelError::Parameter { name: "k", .. })
    ));
}

#[test]
fn a_family_with_two_labels_gets_both() {
    let set = families(12, 5, |family| {
        if family % 4 == 3 {
            vec!["class 0".into(), "class 1".into()]
        } else {
            three_classes(family % 4)
        }
    });
    let predictions = small(Method::Ensemble).fit(&set).unwrap().predict(set.proteins()).unwrap();
    for (prediction, truth) in predictions.iter().zip(set.labels()) {
        assert!(truth.contains(&prediction.class.unwrap()));
        assert!(prediction.second().is_none_or(|second| truth.contains(&second)));
        assert_eq!(truth.len() == 2, prediction.confidence() < Some(0.85));
    }
    assert!(predictions.iter().any(|prediction| prediction.second().is_some()));
}

#[test]
fn the_two_votes_differ_where_a_set_is_mixed() {
    let set = families(6, 3, three_classes);
    // The first family's first member gets a label of its own, against its two relatives.
    let labels =
        (0..18).map(|row| if row == 0 { vec!["odd".into()] } else { three_classes(row / 3) });
    let set = TrainingSet::new(set.proteins().to_vec(), labels).unwrap();
    for (vote, label) in [(Vote::Unanimous, "odd"), (Vote::Majority, "class 0")] {
        let model = small(Method::Cs).with_vote(vote).fit(&set).unwrap();
        let prediction = model.predict(&set.proteins()[..1]).unwrap().remove(0);
        assert_eq!(
            (prediction.label.as_deref(), prediction.evidence),
            (Some(label), Evidence::CompactSet)
        );
        let joined = prediction.findings.compact_set.unwrap();
        assert!(joined.diameter < joined.separation);
    }
}

#[test]
fn strangers_to_a_model_of_families_get_no_sure_call() {
    let model = small(Method::Ensemble).fit(&families(3, 40, three_classes)).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let strangers: Vec<Protein> = (0..50).map(|_| random_protein("stranger", &mut rng)).collect();
    for mut prediction in model.predict(&strangers).unwrap() {
        prediction.require(0.9);
        assert_eq!((prediction.label, prediction.reason), (None, Some(Reason::LowConfidence)));
    }
}

#[test]
fn tuning_picks_the_setting_that_works() {
    let params = small(Method::Knn).with_tuning(Tuning::default().with_k([40, 1, 30]));
    let model = params.fit(&families(15, 4, three_classes)).unwrap();
    assert!(model.facts().contains(&("k", "1".into())));
}

#[test]
fn with_a_family_in_each_class_remote_queries_follow_the_svm() {
    let set = families(30, 4, |family| vec![format!("family {family:02}")]);
    let model = small(Method::Ensemble).fit(&set).unwrap();
    // Backwards, a protein has no homologue but keeps its family's composition.
    let backwards = |protein: &Protein| {
        let codes = protein.sequence.codes().iter().rev().copied();
        Protein::new("backwards", protclass_seq::Sequence::from_codes(codes).unwrap())
    };
    let predictions =
        model.predict(&set.proteins().iter().map(backwards).collect::<Vec<_>>()).unwrap();
    assert!(
        predictions
            .iter()
            .all(|call| call.findings.homologues.is_empty() && call.confidence() < Some(0.9))
    );
    let right = predictions
        .iter()
        .zip(set.labels())
        .filter(|(call, truth)| call.class == Some(truth[0]))
        .count();
    assert!(right > 40, "{right} of 120");
}

#[test]
fn over_the_memory_budget_the_ensemble_learns_from_a_sample() {
    let set = families(210, 10, three_classes);
    let model = small(Method::Ensemble).with_memory_budget(1_000_000).fit(&set).unwrap();
    let predictions = model.predict(&set.proteins()[..100]).unwrap();
    for (call, truth) in predictions.iter().zip(set.labels()) {
        assert!(call.class == Some(truth[0]) && call.confidence() > Some(0.9), "{:?}", call.scores);
    }
}
