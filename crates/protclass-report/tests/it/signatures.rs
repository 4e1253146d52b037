use protclass_features::gapped::{GappedDipeptides, Weighting};
use protclass_model::{MapParams, Method, ModelParams, TrainingSet};
use protclass_report::{Explainer, signatures};
use protclass_seq::{Protein, Sequence, code_of};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MOTIFS: [(u8, usize, u8); 3] = [(b'C', 2, b'H'), (b'P', 7, b'D'), (b'W', 4, b'G')];

fn name((head, gap, tail): (u8, usize, u8)) -> String {
    format!("{}{gap}{}", char::from(head), char::from(tail))
}

/// Every class has as much of each residue; only the spacing differs.
fn planted() -> TrainingSet {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut proteins, mut labels) = (Vec::new(), Vec::new());
    for (number, class) in (0..60).zip(MOTIFS.iter().cycle()) {
        let mut codes: Vec<u8> = (0..300).map(|_| random.random_range(0..20)).collect();
        for motif in MOTIFS.iter().cycle().take(45) {
            let head = random.random_range(0..290);
            let tail =
                if motif == class { head + motif.1 + 1 } else { random.random_range(0..300) };
            (codes[head], codes[tail]) = (code_of(motif.0), code_of(motif.2));
        }
        proteins.push(Protein::new(format!("p{number}"), Sequence::from_codes(codes).unwrap()));
        labels.push([name(*class)]);
    }
    TrainingSet::new(proteins, labels).unwrap()
}

fn params(weighting: Weighting) -> ModelParams {
    let terms = GappedDipeptides::default().with_weighting(weighting);
    ModelParams::new(Method::Cs1nn).with_map(MapParams::default().with_terms(terms))
}

#[test]
fn planted_motifs_are_the_top_signatures() {
    // TFPSSM spreads a residue over those that can replace it, so C2Y may pass the planted C2H.
    for (weighting, top) in [(Weighting::Counts, 1), (Weighting::Tfpssm, 3)] {
        let model = params(weighting).fit(&planted()).unwrap();
        let found = signatures(&model, top).unwrap();
        assert_eq!(found.len(), MOTIFS.len());
        for class in found {
            let planted = class.terms.iter().find(|found| found.term.to_string() == class.class);
            let planted = planted.unwrap_or_else(|| panic!("{weighting:?}: {:?}", class.terms));
            assert!(class.terms.iter().all(|found| found.term.gap() == planted.term.gap()));
            assert!(planted.enrichment > 1.1);
        }
    }
}

#[test]
fn a_pull_is_found_where_it_was_planted() {
    let set = planted();
    let model = params(Weighting::Counts).fit(&set).unwrap();
    let mut codes = set.proteins()[0].sequence.codes().to_vec();
    for head in (200..220).step_by(2) {
        (codes[head], codes[head + 3]) = (code_of(b'C'), code_of(b'H'));
    }
    let queries = [Protein::new("query", Sequence::from_codes(codes).unwrap())];
    let predictions = model.predict(&queries).unwrap();
    let pull = &Explainer::new(&model).explain(&queries, &predictions).unwrap()[0].pulls[0];
    assert_eq!(pull.term.to_string(), "C2H");
    let [first, last] = pull.densest.unwrap();
    assert!((195..=201).contains(&first) && (220..=228).contains(&last), "{first}-{last}");
    assert_eq!(pull.track[210 * pull.track.len() / 300], 8);
}

#[test]
fn pulls_match_those_of_the_analysis() {
    let set = protclass_model::example::training_set();
    let model = crate::model(Method::Knn);
    let (map, queries) = (model.map().unwrap(), &set.proteins()[..1]);
    let predictions = model.predict(queries).unwrap();
    let pulls = &Explainer::new(&model).explain(queries, &predictions).unwrap()[0].pulls;
    let sum = |axis: usize| map.coordinates().rows().take(12).map(|row| row[axis]).sum::<f32>();
    let direction: Vec<f32> = (0..map.ca().axes()).map(sum).collect();
    let terms = map.terms().unwrap();
    let row = terms.row(&queries[0].sequence, None);
    let expected = map.ca().pulls(&row, &direction, usize::MAX).unwrap();
    assert_eq!(Some(pulls[0].term), terms.terms().nth(expected[0].column));
    assert_eq!(pulls.iter().filter(|pull| pull.densest.is_some()).count(), 4);
    for pull in pulls {
        let column = terms.terms().position(|term| term == pull.term).unwrap();
        let expected = expected.iter().find(|found| found.column == column).unwrap();
        assert!((f64::from(pull.score) / expected.score - 1.0).abs() < 1e-4);
    }
}
