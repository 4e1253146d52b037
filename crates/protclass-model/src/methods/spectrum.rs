//! `spectrum-1` and `spectrum-2`.

use std::iter;

use protclass_features::spectrum::Spectrum;
use protclass_svm::{KernelParams, Term};
use serde::{Deserialize, Serialize};

use super::{
    Classifier, Known,
    machine::{Machine, Problem, embedding_views},
};
use crate::{Method, ModelParams, Prediction, batch::Batch, corpus::Training, error::Result};

/// Mei and Fei's settings of the solver.
const COST: f64 = 1000.0;
const TOLERANCE: f64 = 1e-4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SpectrumSvm(Machine);

pub(super) fn fit(params: &ModelParams, training: &Training) -> Result<SpectrumSvm> {
    let spectra = params.spectra.clone().unwrap_or_else(match params.method {
        Method::Spectrum2 => Spectrum::kernel_plus_2,
        _ => Spectrum::kernel_plus_1,
    });
    let embeddings = embedding_views(training)?;
    // Together the embeddings weigh as much as the spectra.
    let embedding =
        Term::gaussian().with_weight(spectra.len().max(1) as f64 / embeddings.len().max(1) as f64);
    let terms = iter::repeat_n(term(params), spectra.len())
        .chain(iter::repeat_n(embedding, embeddings.len()));
    let problem = Problem::new(
        params,
        training,
        spectra,
        embeddings,
        &KernelParams::default().with_terms(terms),
    )?;
    problem.solve_calibrated(params.svm(COST).with_tolerance(TOLERANCE)).map(SpectrumSvm)
}

/// The kernel of one spectrum.
pub(super) fn term(params: &ModelParams) -> Term {
    if params.linear { Term::linear() } else { Term::gaussian() }
}

impl Classifier for SpectrumSvm {
    fn classify(&self, queries: &Batch, _: Known) -> Result<Vec<Prediction>> {
        self.0.classify(queries, &queries.embedding_parts()?)
    }

    fn check(&self, known: Known) -> Result<()> {
        self.0.check(known)
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        self.0.facts()
    }
}
