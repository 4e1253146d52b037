use std::collections::HashSet;

use protclass_ca::Ca;
use protclass_features::gapped::Term;
use protclass_math::Table;
use protclass_model::{Map, Model};
use rayon::prelude::*;
use serde::Serialize;

use crate::{
    ReportError,
    error::{Result, map_of},
};

/// A gapped dipeptide that marks a class. [`signatures`] has an example.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SignatureTerm {
    /// The gapped dipeptide.
    pub term: Term,
    /// How far it lies on the map in the direction of the class's centre.
    pub score: f64,
    /// Its share in the class over its share in all references, as the map's axes render it.
    pub enrichment: f64,
    /// Its principal coordinates.
    #[serde(skip)]
    pub coordinates: Vec<f64>,
}

/// The terms that mark one class. [`signatures`] has an example.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ClassSignatures<'a> {
    /// The name of the class.
    pub class: &'a str,
    /// Its terms, the furthest first. There are none if its centre is the map's origin.
    pub terms: Vec<SignatureTerm>,
}

/// For each class, the `count` terms that lie furthest in the direction of its centre on the map.
///
/// ```
/// let set = protclass_model::example::training_set();
/// let model = protclass_model::ModelParams::default().fit(&set)?;
/// let acidic = &protclass_report::signatures(&model, 3)?[0];
/// assert_eq!(acidic.class, "acidic");
/// assert!("DE".contains(acidic.terms[0].term.head()) && acidic.terms[0].enrichment > 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn signatures(model: &Model, count: usize) -> Result<Vec<ClassSignatures<'_>>> {
    select(model, count, false)
}

/// Like [`signatures`], but only the first term of each pair of residues, in either order. A class
/// that is rich in glycine then gets one of G0G to G13G, and room for what else marks it.
///
/// ```
/// let set = protclass_model::example::training_set();
/// let model = protclass_model::ModelParams::default().fit(&set)?;
/// let terms = &protclass_report::distinct_signatures(&model, 20)?[0].terms;
/// assert_eq!(terms.iter().filter(|found| [found.term.head(), found.term.tail()] == ['D'; 2]).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn distinct_signatures(model: &Model, count: usize) -> Result<Vec<ClassSignatures<'_>>> {
    select(model, count, true)
}

/// A term's residues, whichever comes first.
pub(crate) fn pair_of(term: Term) -> [char; 2] {
    [term.head().min(term.tail()), term.head().max(term.tail())]
}

fn select(model: &Model, count: usize, distinct: bool) -> Result<Vec<ClassSignatures<'_>>> {
    let map = map_of(model)?;
    let terms: Vec<Term> = map.terms().ok_or(ReportError::NoTerms)?.terms().collect();
    let (ca, centres) = (map.ca(), centres(model, map));
    let columns = ca.column_coordinates();
    let of_class = |class: usize| {
        let centre = centres.row(class);
        let describe = |found: protclass_ca::Signature| SignatureTerm {
            term: terms[found.column],
            score: found.score,
            enrichment: (1.0 + excess(ca, columns.row(found.column), centre)).max(0.0),
            coordinates: columns.row(found.column).to_vec(),
        };
        let mut found = ca.signatures(centre, terms.len()).unwrap_or_default();
        let mut pairs = HashSet::new();
        found.retain(|found| !distinct || pairs.insert(pair_of(terms[found.column])));
        ClassSignatures {
            class: &model.classes()[class],
            terms: found.into_iter().take(count).map(describe).collect(),
        }
    };
    Ok((0..model.classes().len()).into_par_iter().map(of_class).collect())
}

/// The mean place of each class's references. One with two labels counts half for each.
pub(crate) fn centres(model: &Model, map: &Map) -> Table<f64> {
    let mut centres = Table::<f64>::zeros(model.classes().len(), map.ca().axes());
    let mut sizes = vec![0.0; centres.nrows()];
    for (reference, point) in model.references().iter().zip(map.coordinates().rows()) {
        let share = (reference.classes.len() as f64).recip();
        for &class in &reference.classes {
            sizes[class] += share;
            let sums = centres.row_mut(class).iter_mut();
            sums.zip(point).for_each(|(sum, &x)| *sum += share * f64::from(x));
        }
    }
    for (class, size) in sizes.into_iter().enumerate().filter(|&(_, size)| size > 0.0) {
        centres.row_mut(class).iter_mut().for_each(|sum| *sum /= size);
    }
    centres
}

/// By what share of its mean a column is more common in a row at `point`: the reconstitution formula.
pub(crate) fn excess(ca: &Ca, column: &[f64], point: &[f64]) -> f64 {
    let axes = column.iter().zip(point).zip(ca.eigenvalues());
    axes.map(|((column, point), value)| column * point / value.sqrt()).sum()
}
