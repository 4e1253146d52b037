use protclass_model::{
    Context, Embedder, EmbeddingSource, Evidence, Method, ModelError, ModelParams, Record, Table,
    TrainingSet, example,
};
use protclass_report::{
    Explainer, MAX_REPORT_PROTEINS, Report, ReportError, plot::MapPlot, signatures,
};
use protclass_seq::{Protein, Sequence};

use crate::{hostile_set, model};

#[test]
fn every_method_gives_an_account_of_its_own_calls() {
    let mut queries = example::training_set().proteins()[11..13].to_vec();
    queries.extend(["", "XXXXXXX", "MKKIA"].map(|text| Protein::new("odd", text.parse().unwrap())));
    for &method in Method::ALL {
        let model = ModelParams::new(method).with_topics(3).fit(&example::training_set()).unwrap();
        let predictions = model.predict(&queries).unwrap();
        let explanations = Explainer::new(&model).explain(&queries, &predictions).unwrap();
        for ((query, call), explanation) in queries.iter().zip(&predictions).zip(&explanations) {
            assert_eq!(explanation.record, Record::new(&model, query, call));
            assert!(explanation.to_string().contains(&explanation.summary));
        }
        assert!(explanations[0].opinions.iter().any(|opinion| opinion.agrees == Some(true)));
        assert_eq!(explanations[0].pulls.is_empty(), model.map().is_none(), "{method}");
        assert_eq!(explanations[0].alignment.is_some(), method == Method::Ensemble);
        assert_eq!(explanations[2].summary, "No call: the sequence is empty.");
        assert!(Report::new(&model, &explanations).to_html().unwrap().contains("id=\"pack-0\""));
    }
}

#[test]
fn evidence_against_the_call_is_named() {
    let set = example::training_set();
    let label =
        |row: usize| [if row == 0 { "basic" } else { &set.classes()[set.labels()[row][0]] }];
    let mislabelled = TrainingSet::new(set.proteins().to_vec(), (0..36).map(label)).unwrap();
    let model = ModelParams::new(Method::Knn).fit(&mislabelled).unwrap();
    let predictions = model.predict(set.proteins()).unwrap();
    let explanations = Explainer::new(&model).explain(set.proteins(), &predictions).unwrap();
    assert_eq!(explanations[0].record.label, Some("acidic"));
    assert_eq!(explanations[0].opinions[0].evidence, Evidence::NearestNeighbour);
    assert!(explanations[0].summary.ends_with("disagrees: the nearest neighbour says basic."));
    assert!(explanations[0].is_disputed() && !explanations[1].is_disputed());
}

#[test]
fn a_withdrawn_call_is_still_explained() {
    let (model, queries) =
        (model(Method::Cs1nn), &example::training_set().proteins()[..1].to_vec());
    let mut predictions = model.predict(queries).unwrap();
    predictions[0].require(1.0);
    let explanation = &Explainer::new(&model).explain(queries, &predictions).unwrap()[0];
    assert_eq!(explanation.record.label, Some("Unknown"));
    assert!(explanation.summary.starts_with("The best call, acidic,") && !explanation.is_labelled);
}

#[test]
fn text_from_files_steers_neither_a_terminal_nor_a_page() {
    let set = hostile_set();
    let model = ModelParams::new(Method::Cs1nn).fit(&set).unwrap();
    let predictions = model.predict(set.proteins()).unwrap();
    let explanations = Explainer::new(&model).explain(set.proteins(), &predictions).unwrap();
    assert!(explanations.iter().all(|explanation| !explanation.to_string().contains('\u{1b}')));
    let html = Report::new(&model, &explanations).with_title("alert(1)").to_html().unwrap();
    assert!(!html.contains("alert(1)"));
}

#[test]
fn what_does_not_fit_is_refused() {
    let (set, ours, theirs) =
        (example::training_set(), model(Method::Spectrum1), model(Method::Knn));
    let (queries, explainer) = (set.proteins(), Explainer::new(&ours));
    let predictions = theirs.predict(queries).unwrap();
    assert!(matches!(explainer.explain(queries, &predictions), Err(ReportError::OtherModel(_))));
    assert!(matches!(explainer.explain(queries, &[]), Err(ReportError::PredictionCount { .. })));

    let empty = [Protein::new("empty", Default::default())];
    let predictions = ours.predict(&empty).unwrap();
    let one = explainer.explain(&empty, &predictions).unwrap().remove(0);
    let many = vec![one; MAX_REPORT_PROTEINS + 1];
    assert!(matches!(Report::new(&ours, &many).to_html(), Err(ReportError::TooManyProteins)));
}

#[derive(Debug)]
struct Composition(EmbeddingSource);

impl Embedder for Composition {
    fn source(&self) -> &EmbeddingSource {
        &self.0
    }

    fn embed(
        &self,
        sequences: &[&Sequence],
        _: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>, ModelError> {
        Ok(Table::from_fn(sequences.len(), 20, |row, residue| {
            sequences[row].codes().iter().filter(|&&code| usize::from(code) == residue).count()
                as f32
        }))
    }
}

#[test]
fn a_map_of_embeddings_has_neighbours_and_no_terms() {
    let embedder = Composition(EmbeddingSource::new("composition", [0; 32], [20]));
    let (set, context) = (example::training_set(), Context::default().with_embedder(embedder));
    let model = ModelParams::new(Method::Cs1nn).fit_with(&set, &context).unwrap();
    let predictions = model.predict_with(set.proteins(), &context).unwrap();
    let explanations = Explainer::new(&model).explain(set.proteins(), &predictions).unwrap();
    assert!(explanations[0].pulls.is_empty() && !explanations[0].neighbours.is_empty());
    assert!(Report::new(&model, &explanations).to_html().is_ok());
    assert!(MapPlot::new(&model).to_svg().is_ok());
    assert!(matches!(signatures(&model, 1), Err(ReportError::NoTerms)));
}
