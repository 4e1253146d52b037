//! `cs`, `cs-1nn` and `knn`.

use protclass_knn::{Neighbour, vote};
use serde::{Deserialize, Serialize};

use super::{
    Classifier, Known, Space,
    space::{NEIGHBOURS, nearest_of, share_of},
};
use crate::{
    Evidence, Findings, Method, ModelParams, Prediction, Reason, Vote,
    batch::Batch,
    corpus::Training,
    error::{Result, consistent},
    stacker::{Case, Features, Stacker},
};

/// The most references that are left out in turn to calibrate the confidence.
const CALIBRATION_CASES: usize = 2000;
/// The weights of [`features`] before any case is seen.
const PRIOR: [f64; 4] = [0.5, 2.0, -2.0, 0.0];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Neighbours {
    space: Space,
    /// How compact sets vote, if they do.
    sets: Option<Vote>,
    /// How many neighbours vote where no set does, if any do.
    voters: Option<usize>,
    stacker: Stacker,
}

pub(super) fn fit(params: &ModelParams, training: &Training, known: Known) -> Result<Neighbours> {
    let map = match training.context().embedder() {
        Some(_) => params.map.fit_embeddings(&training.corpus.batch, &training.rows)?,
        None => params.map.fit_terms(training)?,
    };
    let (sets, voters) = match params.method {
        Method::Cs => (Some(params.vote), None),
        Method::Knn => (None, Some(params.k.min(training.len()))),
        _ => (Some(params.vote), Some(1)),
    };
    let (k, priors) = (voters.unwrap_or(1), known.log_priors());
    let left_out: Vec<usize> =
        (0..training.len()).step_by(training.len().div_ceil(CALIBRATION_CASES)).collect();
    let nearest =
        map.points.nearest(map.coordinates().select(&left_out).view(), k.max(NEIGHBOURS) + 1)?;
    let case = |(&reference, mut others): (&usize, Vec<Neighbour>)| {
        others.retain(|near| near.index != reference);
        let features = features(&others, elect(&others, k, known)?, &priors, known);
        Some(Case { features, truth: known.classes_of(reference) })
    };
    let cases: Vec<Case> = left_out.iter().zip(nearest).filter_map(case).collect();
    Ok(Neighbours {
        space: Space::new(map)?,
        sets,
        voters,
        stacker: Stacker::fit(&cases, &PRIOR, 1.0),
    })
}

fn elect(neighbours: &[Neighbour], k: usize, known: Known) -> Option<usize> {
    let voters = neighbours.iter().take(k).map(|near| near.index);
    vote(voters, |voter| known.classes_of(voter).iter().copied()).map(|result| *result.winner())
}

/// For each class: whether it is the call, its share of the neighbours, how much further its nearest
/// member is than the nearest of all, and its size.
fn features(neighbours: &[Neighbour], call: usize, log_priors: &[f64], known: Known) -> Features {
    let neighbours = &neighbours[..neighbours.len().min(NEIGHBOURS)];
    let (nearest, furthest) = (neighbours[0].distance, neighbours[neighbours.len() - 1].distance);
    let of_class = |(class, &log_prior): (usize, &f64)| {
        let distance =
            nearest_of(neighbours, class, known).map_or(1.1 * furthest, |near| near.distance);
        let lag = (distance - nearest) / (distance + nearest).max(f64::MIN_POSITIVE);
        [f64::from(class == call), share_of(neighbours, class, known), 4.0 * lag.sqrt(), log_prior]
    };
    log_priors.iter().enumerate().flat_map(of_class).collect()
}

impl Classifier for Neighbours {
    fn classify(&self, queries: &Batch, known: Known) -> Result<Vec<Prediction>> {
        let priors = known.log_priors();
        let decide = |mut findings: Findings| {
            findings.compact_set = findings.compact_set.filter(|_| self.sets.is_some());
            let by_set = findings.compact_set.as_ref().map(|set| (set.class, Evidence::CompactSet));
            let by_vote = || {
                Some((
                    elect(&findings.neighbours, self.voters?, known)?,
                    Evidence::NearestNeighbour,
                ))
            };
            let Some((class, evidence)) = by_set.or_else(by_vote) else {
                return Prediction::none(Reason::NoCompactSet, findings);
            };
            let scores =
                self.stacker.probabilities(&features(&findings.neighbours, class, &priors, known));
            let members = findings.compact_set.iter().flat_map(|set| set.members.iter().copied());
            let mut near = members.chain(findings.neighbours.iter().map(|near| near.index));
            let reference = near.find(|&reference| known.classes_of(reference).contains(&class));
            Prediction::call(class, scores, evidence, reference, findings)
        };
        let findings = self.space.survey(
            &self.space.map.place(queries)?,
            self.voters.unwrap_or(1),
            self.sets.unwrap_or_default(),
            known,
        )?;
        Ok(findings.into_iter().map(decide).collect())
    }

    fn check(&self, known: Known) -> Result<()> {
        consistent(
            self.voters.is_none_or(|k| (1..=known.references.len()).contains(&k)),
            "neighbours",
        )?;
        self.space.check(known)?;
        self.stacker.check(PRIOR.len())
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = self.space.facts();
        facts.extend(self.sets.map(|vote| ("vote", vote.to_string())));
        facts.extend(self.voters.map(|k| ("k", k.to_string())));
        facts
    }

    fn space(&self) -> Option<&Space> {
        Some(&self.space)
    }
}
