//! What the page needs as it opens.

use protclass_model::{Evidence, Model};
use serde::Serialize;

use super::{PACK, Report};
use crate::{
    Explanation, ReportError, SignatureTerm, distinct_signatures,
    error::Result,
    style::{Marker, shortened},
};

/// The axes that a reader can choose among.
const AXES: usize = 10;
/// The signature terms of each class.
const TERMS: usize = 10;

#[derive(Serialize)]
pub(super) struct Overview<'a> {
    title: &'a str,
    version: &'static str,
    model: Option<&'a str>,
    facts: Vec<(&'static str, String)>,
    pack: usize,
    /// The share of the inertia on each axis. There are none without a map.
    inertia: Vec<f64>,
    classes: Vec<Class<'a>>,
    unlabelled: Marker,
    references: Vec<Reference<'a>>,
    proteins: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Class<'a> {
    name: &'a str,
    marker: Marker,
    terms: Vec<PlacedTerm>,
}

#[derive(Serialize)]
struct PlacedTerm {
    #[serde(flatten)]
    term: SignatureTerm,
    at: Vec<f32>,
}

#[derive(Serialize)]
struct Reference<'a> {
    id: &'a str,
    description: String,
    classes: &'a [usize],
    at: Vec<f32>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    description: &'a str,
    label: Option<&'a str>,
    /// The label's class. A class may itself be named `Unknown`.
    class: Option<usize>,
    confidence: Option<f64>,
    evidence: Evidence,
    reference: Option<&'a str>,
    disputed: bool,
    at: Vec<f32>,
}

impl<'a> Overview<'a> {
    pub(super) fn new(report: &'a Report) -> Result<Self> {
        let (model, map) = (report.model, report.model.map());
        let mut marking = distinct_signatures(model, TERMS).unwrap_or_default().into_iter();
        let placed = |term: SignatureTerm| PlacedTerm { at: rounded(&term.coordinates), term };
        let class = |(index, name): (usize, &'a String)| Class {
            name,
            marker: Marker::of(index),
            terms: marking.next().into_iter().flat_map(|class| class.terms).map(placed).collect(),
        };
        let references = model.references().iter().enumerate().map(|(row, reference)| Reference {
            id: &reference.id,
            description: shortened(&reference.description, 150),
            classes: &reference.classes,
            at: map.map_or(Vec::new(), |map| rounded(map.coordinates().row(row))),
        });
        let inertia = map.iter().map(|map| map.ca()).flat_map(|ca| {
            ca.eigenvalues().iter().take(AXES).map(|value| value / ca.total_inertia())
        });
        let proteins = report.explanations.iter().map(|explanation| Row::new(model, explanation));
        Ok(Self {
            title: &report.title,
            version: env!("CARGO_PKG_VERSION"),
            model: model.name(),
            facts: model.facts(),
            pack: PACK,
            inertia: inertia.collect(),
            classes: model.classes().iter().enumerate().map(class).collect(),
            unlabelled: Marker::NONE,
            references: references.collect(),
            proteins: proteins.collect::<Result<_>>()?,
        })
    }
}

impl<'a> Row<'a> {
    fn new(model: &Model, explanation: &'a Explanation) -> Result<Self> {
        let record = &explanation.record;
        let near = explanation.neighbours.iter().map(|near| &near.reference);
        let mut cited = near.chain(explanation.homologues.iter().map(|hit| &hit.reference));
        if cited
            .any(|cited| model.references().get(cited.index).is_none_or(|own| own.id != cited.id))
        {
            return Err(ReportError::OtherModel(record.id.into()));
        }
        let label = record.label.filter(|_| explanation.is_labelled);
        Ok(Self {
            id: record.id,
            description: explanation.description,
            label: record.label,
            class: model.classes().iter().position(|class| Some(class.as_str()) == label),
            confidence: record.confidence,
            evidence: record.evidence,
            reference: record.reference,
            disputed: explanation.is_disputed(),
            at: rounded(explanation.coordinates),
        })
    }
}

fn rounded<T: Copy + Into<f64>>(point: &[T]) -> Vec<f32> {
    point.iter().take(AXES).map(|&x| ((x.into() * 1e5).round() / 1e5) as f32).collect()
}
