//! What each kind of evidence says, and whether they agree.

use protclass_model::{Evidence, Method, Model, Prediction, Reason};

use super::{Cited, Opinion};
use crate::style::percent;

pub(super) fn of(model: &Model, prediction: &Prediction) -> Vec<Opinion> {
    let (findings, called) = (&prediction.findings, prediction.class);
    if findings.neighbours.is_empty() && findings.margins.is_empty() {
        return Vec::new();
    }
    let silent = |evidence, detail: &str| Opinion {
        evidence,
        label: None,
        agrees: None,
        detail: detail.into(),
    };
    let of_reference = |evidence, index, detail| {
        let Cited { label, agrees, .. } = Cited::new(model, index, called);
        Opinion { evidence, label: Some(label), agrees, detail }
    };
    let of_class = |evidence, class: usize, detail| Opinion {
        evidence,
        label: Some(model.classes()[class].clone()),
        agrees: called.map(|called| called == class),
        detail,
    };
    let mut opinions = Vec::new();

    if let Some(hit) = findings.homologues.first() {
        let detail = format!(
            "{:.0}% identical over {:.0}% of the protein, e-value {:.0e}",
            percent(hit.identity),
            percent(hit.query_coverage),
            hit.evalue
        );
        opinions.push(of_reference(Evidence::Homologue, hit.target, detail));
    } else if model.method() == Method::Ensemble {
        opinions.push(silent(Evidence::Homologue, "none among the references"));
    }

    let margins = findings.margins.iter().copied().enumerate();
    if let Some((class, margin)) = margins.rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
        let embedded = if findings.embedded { ", with embeddings" } else { "" };
        opinions.push(if margin > 0.0 {
            let detail = format!("beats every other class by {margin:.2} or more{embedded}");
            of_class(Evidence::Svm, class, detail)
        } else {
            silent(Evidence::Svm, &format!("no class beats all the others{embedded}"))
        });
    }

    if let Some(nearest) = findings.neighbours.first() {
        let classes = |index: usize| &model.references()[index].classes;
        let is_alike =
            |index: usize| classes(index).iter().any(|own| classes(nearest.index).contains(own));
        let detail = format!(
            "at {:.4}; {} of the nearest {} have this label",
            nearest.distance,
            findings.neighbours.iter().filter(|near| is_alike(near.index)).count(),
            findings.neighbours.len()
        );
        opinions.push(of_reference(Evidence::NearestNeighbour, nearest.index, detail));
    }

    if let Some(set) = &findings.compact_set {
        let detail = format!(
            "with {} reference{}; diameter {:.4}, separation {:.4}",
            set.members.len(),
            if set.members.len() == 1 { "" } else { "s" },
            set.diameter,
            set.separation
        );
        opinions.push(of_class(Evidence::CompactSet, set.class, detail));
    } else if matches!(model.method(), Method::Ensemble | Method::Cs | Method::Cs1nn) {
        opinions.push(silent(Evidence::CompactSet, "in none that gives a label"));
    }
    opinions
}

pub(super) fn summary(model: &Model, prediction: &Prediction, opinions: &[Opinion]) -> String {
    let mut sentences = Vec::new();
    let best = prediction.class.map(|class| &model.classes()[class]);
    match (prediction.reason, best) {
        (Some(Reason::LowConfidence), Some(best)) => sentences
            .push(format!("The best call, {best}, has less confidence than was asked for.")),
        (Some(reason), _) => sentences.push(format!("No call: {reason}.")),
        (None, _) => {}
    }
    if best.is_some() {
        let basis = match prediction.evidence {
            Evidence::Homologue => "a homologue among the references",
            Evidence::CompactSet => "a compact set of references",
            Evidence::NearestNeighbour => "the nearest references on the map",
            _ => "the SVM",
        };
        let mainly = if model.method() == Method::Ensemble { " mainly" } else { "" };
        sentences.push(format!("The call rests{mainly} on {basis}."));
    }
    let objections = opinions.iter().filter(|opinion| opinion.agrees == Some(false));
    let objections: Vec<String> = objections
        .filter_map(|opinion| Some(format!("{} says {}", name(opinion), opinion.label.as_ref()?)))
        .collect();
    if !objections.is_empty() {
        sentences.push(format!("Some evidence disagrees: {}.", objections.join(", and ")));
    } else if opinions.iter().filter(|opinion| opinion.agrees.is_some()).count() > 1 {
        sentences.push("The other evidence agrees.".into());
    }
    if prediction.lacks_profile {
        sentences.push("The protein has no profile, so its BLOSUM62 rows were used.".into());
    }
    sentences.join(" ")
}

fn name(opinion: &Opinion) -> &'static str {
    match opinion.evidence {
        Evidence::Homologue => "the best homologue",
        Evidence::CompactSet => "the compact set",
        Evidence::NearestNeighbour => "the nearest neighbour",
        _ => "the SVM",
    }
}
