//! An SVM on some views, and the weights that join its margins with the other evidence.

use protclass_svm::{KernelParams, Term};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    held_out::Round,
    views::Weighted,
    weighing::{Clues, PRIOR, RIDGE},
};
use crate::{
    ModelParams,
    batch::Batch,
    corpus::Training,
    error::Result,
    methods::{
        Known,
        machine::{Dense, Machine, Problem},
        spectrum,
    },
    stacker::{Case, Stacker},
};

const COST: f64 = 5.0;
const TOLERANCE: f64 = 0.02;
/// Probabilities are divided by this power of the class's share, to favour rare classes a little.
const TILT: f64 = 0.15;
/// The weight of all the spectra together, if the user adds any.
const SPECTRA_WEIGHT: f64 = 2.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Tier {
    machine: Machine,
    stacker: Stacker,
}

impl Tier {
    pub(super) fn fit(
        params: &ModelParams,
        training: &Training,
        known: Known,
        views: Vec<Weighted>,
        rounds: &[Round],
    ) -> Result<Self> {
        let spectra = params.spectra.clone().unwrap_or_default();
        let (tables, terms): (Vec<_>, Vec<Term>) = views.into_iter().unzip();
        let of_spectra = spectra
            .iter()
            .map(|_| spectrum::term(params).with_weight(SPECTRA_WEIGHT / spectra.len() as f64));
        let terms: Vec<Term> = of_spectra.chain(terms).collect();
        let total: f64 = terms.iter().map(|term| term.weight).sum();
        let kernel = KernelParams::default()
            .with_terms(terms.iter().map(|term| term.with_weight(term.weight / total)));
        let problem = Problem::new(params, training, spectra, tables, &kernel.with_power(2))?;
        let svm = params.svm(COST).with_tolerance(TOLERANCE);

        // One matrix serves all rounds and, unless they are of a sample, the final fit too.
        let mut rows: Vec<usize> = rounds
            .iter()
            .flat_map(|round| round.train.iter().chain(&round.test))
            .copied()
            .collect();
        rows.sort_unstable();
        rows.dedup();
        let progress = training.context().stage("computing the kernel", rows.len());
        let gram = problem.kernel.gram(&problem.samples.select(&rows)?, &progress)?;
        let place = |reference: usize| rows.partition_point(|&row| row < reference);

        let (priors, progress) =
            (known.log_priors(), training.context().stage("weighing the evidence", rounds.len()));
        let cases_of = |round: &Round| -> Result<Vec<Case>> {
            let examples = round
                .train
                .iter()
                .flat_map(|&reference| training.example(reference, place(reference)));
            let svm = svm.fit_gram(&gram, &examples.collect::<Vec<_>>(), known.classes)?;
            let mut cases = Vec::with_capacity(round.test.len());
            for (test, clues) in
                round.test.chunks(svm.batch_size()).zip(round.clues.chunks(svm.batch_size()))
            {
                let held_out: Vec<usize> = test.iter().map(|&reference| place(reference)).collect();
                let all = test.iter().zip(clues).zip(svm.predict_gram(&gram, &held_out)?);
                cases.extend(all.map(|((&reference, clues), decided)| Case {
                    features: clues.features(&decided.decisions, &priors, known),
                    truth: known.classes_of(reference),
                }));
            }
            progress(1);
            Ok(cases)
        };
        let cases: Vec<Vec<Case>> = rounds.par_iter().map(cases_of).collect::<Result<_>>()?;
        let stacker = Stacker::fit(&cases.into_iter().flatten().collect::<Vec<_>>(), &PRIOR, RIDGE);

        let machine = if rows.len() == training.len() {
            problem.keep(svm.fit_gram(&gram, &training.examples(), known.classes)?, &svm)
        } else {
            drop(gram);
            problem.solve(&svm)?
        };
        Ok(Self { machine, stacker })
    }

    /// Each query's SVM margins and class probabilities.
    pub(super) fn weigh(
        &self,
        queries: &Batch,
        views: &[Dense],
        clues: &[&Clues],
        known: Known,
    ) -> Result<Vec<(Vec<f64>, Vec<f64>)>> {
        let priors = known.log_priors();
        self.machine.decide(queries, views, |row, decided| {
            let features = clues[row].features(&decided.decisions, &priors, known);
            (decided.margins, self.stacker.shifted(&features, |class| -TILT * priors[class]))
        })
    }

    pub(super) fn check(&self, known: Known) -> Result<()> {
        self.machine.check(known)?;
        self.stacker.check(PRIOR.len())
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        self.machine.facts()
    }
}
