//! The default method: labelled homologues, neighbours on the map and an SVM, weighed by a small
//! model that was fitted on held-out training proteins.

mod held_out;
mod links;
mod novelty;
mod tier;
mod views;
mod weighing;

use std::sync::OnceLock;

use protclass_search::{Index, SearchParams};
use protclass_seq::{Protein, Sequence};
use serde::{Deserialize, Serialize};

use super::{Classifier, Known, Space, machine::embedding_views, space::nearest_of};
use crate::{
    Evidence, Findings, ModelParams, Prediction, Vote,
    batch::{Batch, once},
    corpus::Training,
    error::{Result, consistent},
};
pub(crate) use links::Link;
use novelty::Novelty;
use tier::Tier;
use views::Views;
use weighing::Clues;

/// The homologues that are weighed for one protein.
const HITS: usize = 25;
const MAX_EVALUE: f64 = 1e-3;
/// A call on a homologue with this confidence needs no embedding.
const SETTLED: f64 = 0.95;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ensemble {
    sequences: Vec<Sequence>,
    search: SearchParams,
    space: Space,
    views: Views,
    plain: Tier,
    /// The same with embeddings, for the proteins that `plain` doesn't settle.
    embedded: Option<Tier>,
    novelty: Novelty,
    #[serde(skip)]
    index: OnceLock<Index>,
}

fn search_params() -> SearchParams {
    SearchParams::sensitive().with_max_evalue(MAX_EVALUE).with_max_hits(HITS)
}

pub(super) fn fit(params: &ModelParams, training: &Training, known: Known) -> Result<Ensemble> {
    let space = Space::new(params.map.fit_terms(training)?)?;
    let rounds = held_out::rounds(training, &space, known, params)?;
    let (views, mut tables) = Views::fit(training, &space);
    let plain = Tier::fit(params, training, known, tables.clone(), &rounds)?;
    let embedded = match training.context().embedder() {
        None => None,
        Some(_) => {
            tables.extend(views::of_embeddings(embedding_views(training)?));
            Some(Tier::fit(params, training, known, tables, &rounds)?)
        }
    };
    let proteins = training.corpus.set.proteins();
    Ok(Ensemble {
        sequences: training.rows.iter().map(|&row| proteins[row].sequence.clone()).collect(),
        search: search_params(),
        novelty: Novelty::new(rounds.iter().flat_map(|round| &round.clues)),
        space,
        views,
        plain,
        embedded,
        index: OnceLock::new(),
    })
}

impl Ensemble {
    fn index(&self, known: Known) -> Result<&Index> {
        once(&self.index, || {
            let named = known.references.iter().zip(&self.sequences);
            let references =
                named.map(|(reference, sequence)| Protein::new(&reference.id, sequence.clone()));
            Ok(Index::new(references, &self.search)?)
        })
    }

    fn call(
        &self,
        mut findings: Findings,
        (margins, mut scores): (Vec<f64>, Vec<f64>),
        clues: &Clues,
        known: Known,
    ) -> Prediction {
        let class =
            (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
        self.novelty.temper(&mut scores, clues);
        let has_class = |reference: usize| known.classes_of(reference).contains(&class);
        let homologue = findings.homologues.iter().find(|hit| has_class(hit.target));
        let nearest = nearest_of(&findings.neighbours, class, known).map(|near| near.index);
        let best_agrees = findings.homologues.first().is_some_and(|hit| has_class(hit.target));
        let evidence = match homologue {
            _ if best_agrees => Evidence::Homologue,
            _ if margins[class] > 0.0 => Evidence::Svm,
            Some(_) => Evidence::Homologue,
            None if findings.compact_set.as_ref().is_some_and(|set| set.class == class) => {
                Evidence::CompactSet
            }
            None if findings.neighbours.first().is_some_and(|near| has_class(near.index)) => {
                Evidence::NearestNeighbour
            }
            None => Evidence::Svm,
        };
        let reference = homologue.map(|hit| hit.target).or(nearest);
        findings.margins = margins;
        Prediction::call(class, scores, evidence, reference, findings)
    }
}

impl Classifier for Ensemble {
    fn classify(&self, queries: &Batch, known: Known) -> Result<Vec<Prediction>> {
        let progress = queries.context.stage("classifying", 3);
        let hits = self.index(known)?.search(&queries.proteins);
        progress(2);
        let points = self.space.map.place(queries)?;
        let mut findings = self.space.survey(&points, 1, Vote::Unanimous, known)?;
        findings.iter_mut().zip(hits).for_each(|(findings, hits)| findings.homologues = hits);
        let clues: Vec<Clues> = findings.iter().map(Clues::new).collect();
        let tables = self.views.tables(&queries.proteins, points);
        let weighed =
            self.plain.weigh(queries, &tables, &clues.iter().collect::<Vec<_>>(), known)?;
        let all = findings.into_iter().zip(weighed).zip(&clues);
        let mut calls: Vec<Prediction> = all
            .map(|((findings, weighed), clues)| self.call(findings, weighed, clues, known))
            .collect();
        progress(1);

        let settled = |call: &Prediction| {
            call.evidence == Evidence::Homologue && call.confidence() >= Some(SETTLED)
        };
        let open: Vec<usize> = (0..calls.len()).filter(|&row| !settled(&calls[row])).collect();
        if let Some(embedded) = self.embedded.as_ref().filter(|_| !open.is_empty()) {
            let queries = queries.select(&open);
            let mut tables: Vec<_> =
                tables.iter().map(|table| table.select(&open).into()).collect();
            tables.extend(queries.embedding_parts()?);
            let weighed = embedded.weigh(
                &queries,
                &tables,
                &open.iter().map(|&row| &clues[row]).collect::<Vec<_>>(),
                known,
            )?;
            for (&row, weighed) in open.iter().zip(weighed) {
                let findings =
                    Findings { embedded: true, ..std::mem::take(&mut calls[row].findings) };
                calls[row] = self.call(findings, weighed, &clues[row], known);
            }
        }
        Ok(calls)
    }

    fn check(&self, known: Known) -> Result<()> {
        consistent(self.sequences.len() == known.references.len(), "sequences")?;
        self.space.check(known)?;
        self.embedded.iter().chain([&self.plain]).try_for_each(|tier| tier.check(known))
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = self.space.facts();
        facts.extend(self.embedded.as_ref().unwrap_or(&self.plain).facts());
        facts
    }

    fn space(&self) -> Option<&Space> {
        Some(&self.space)
    }
}
