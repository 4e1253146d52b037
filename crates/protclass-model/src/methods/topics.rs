//! `plsa-svm`.

use protclass_features::gapped::GappedDipeptides;
use protclass_plsa::{Plsa, PlsaParams};
use protclass_svm::KernelParams;
use serde::{Deserialize, Serialize};

use super::{
    Classifier, Known,
    machine::{Machine, Problem, embedding_views},
};
use crate::{ModelParams, Prediction, batch::Batch, corpus::Training, error::Result};

const COST: f64 = 32.0;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct TopicSvm {
    terms: GappedDipeptides,
    plsa: Plsa,
    machine: Machine,
}

pub(super) fn fit(params: &ModelParams, training: &Training) -> Result<TopicSvm> {
    let (terms, table) = (params.map.terms, training.corpus.terms(params.map.terms));
    let settings = PlsaParams::default().with_topics(params.topics).with_seed(params.seed);
    let progress = training.context().stage("finding topics", settings.max_iterations);
    let plsa = settings.fit_rows_with_progress(table.view(), &training.rows, &progress)?;
    // Training proteins are folded in like queries, so that the SVM sees the two alike.
    let mut views = vec![plsa.project(table.select(&training.rows).view())?.into()];
    views.extend(embedding_views(training)?);
    let problem = Problem::new(params, training, Vec::new(), views, &KernelParams::default())?;
    Ok(TopicSvm { terms, plsa, machine: problem.solve_calibrated(params.svm(COST))? })
}

impl Classifier for TopicSvm {
    fn classify(&self, queries: &Batch, _: Known) -> Result<Vec<Prediction>> {
        let mut views = vec![
            self.plsa
                .project(self.terms.table(&queries.proteins, &queries.profiles).view())?
                .into(),
        ];
        views.extend(queries.embedding_parts()?);
        self.machine.classify(queries, &views)
    }

    fn check(&self, known: Known) -> Result<()> {
        self.machine.check(known)
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = vec![("topics", self.plsa.topics().nrows().to_string())];
        facts.extend(self.machine.facts());
        facts
    }
}
