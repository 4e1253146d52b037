//! The references on a map with their compact sets, and what a query finds there.

use protclass_compact::{CompactSet, CompactTree};
use protclass_knn::{Knn, Neighbour, vote};
use protclass_math::Table;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Known;
use crate::{
    Findings, JoinedSet, Map, Vote,
    error::{Result, consistent},
};

/// The neighbours that confidences are worked out from, and that explanations list.
pub(super) const NEIGHBOURS: usize = 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Space {
    pub(crate) map: Map,
    pub(crate) tree: CompactTree,
}

impl Space {
    pub(super) fn new(map: Map) -> Result<Self> {
        Ok(Self { tree: map.compact_tree()?, map })
    }

    /// For each point of the map: its `k` nearest references or more, and the set that votes for it.
    pub(super) fn survey(
        &self,
        points: &Table<f32>,
        k: usize,
        rule: Vote,
        known: Known,
    ) -> Result<Vec<Findings>> {
        Survey {
            points: &self.map.points,
            tree: &self.tree,
            rule,
            known,
            reference: &|point| point,
        }
        .of(points, k)
    }

    /// The same for the references `test`, as if `train` were the only others.
    pub(super) fn survey_among(
        &self,
        train: &[usize],
        test: &[usize],
        rule: Vote,
        known: Known,
    ) -> Result<Vec<Findings>> {
        let points = Knn::try_from(self.map.coordinates().select(train))?;
        let tree = CompactTree::from_points(points.points().view())?;
        let survey =
            Survey { points: &points, tree: &tree, rule, known, reference: &|point| train[point] };
        survey.of(&self.map.coordinates().select(test), 1)
    }

    pub(super) fn check(&self, known: Known) -> Result<()> {
        self.map.check(known.references.len())?;
        consistent(self.tree.point_count() == known.references.len(), "compact sets")
    }

    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let ca = self.map.ca();
        let columns = self.map.terms().map_or("embeddings".into(), |terms| {
            format!(
                "{} gapped dipeptides, gaps up to {}, {:?}",
                terms.term_count(),
                terms.max_gap,
                terms.weighting
            )
        });
        vec![
            ("map of", columns),
            (
                "axes",
                format!(
                    "{}, with {:.1}% of the inertia",
                    ca.axes(),
                    100.0 * ca.explained_inertia()
                ),
            ),
            ("compact sets", self.tree.sets().len().to_string()),
        ]
    }
}

struct Survey<'a> {
    points: &'a Knn,
    tree: &'a CompactTree,
    rule: Vote,
    known: Known<'a>,
    /// The reference that a point stands for.
    reference: &'a (dyn Fn(usize) -> usize + Sync),
}

impl Survey<'_> {
    fn of(&self, queries: &Table<f32>, k: usize) -> Result<Vec<Findings>> {
        let findings = |(row, mut neighbours): (usize, Vec<Neighbour>)| {
            let needed = self.tree.neighbours_needed(neighbours[0].index, neighbours[0].distance);
            let compact_set = if needed <= neighbours.len() {
                self.voting_set(&neighbours)?
            } else {
                self.voting_set(&self.points.nearest(queries.select(&[row]).view(), needed)?[0])?
            };
            neighbours.truncate(k.max(NEIGHBOURS));
            neighbours.iter_mut().for_each(|near| near.index = (self.reference)(near.index));
            Ok(Findings {
                coordinates: queries.row(row).to_vec(),
                neighbours,
                compact_set,
                ..Findings::default()
            })
        };
        self.points
            .nearest(queries.view(), k.max(NEIGHBOURS))?
            .into_par_iter()
            .enumerate()
            .map(findings)
            .collect()
    }

    /// A joined set is the query's nearest points, so it is a prefix of `nearest`.
    fn voting_set(&self, nearest: &[Neighbour]) -> Result<Option<JoinedSet>> {
        let sets = self.tree.sets_joined(nearest.iter().map(|near| (near.index, near.distance)))?;
        let members = |set: &CompactSet| {
            nearest[..set.size()].iter().map(|near| (self.reference)(near.index))
        };
        let classes_of = |member| self.known.classes_of(member).iter().copied();
        let elected = match self.rule {
            Vote::Unanimous => sets.iter().rev().find_map(|set| {
                let agreed = |&class: &usize| {
                    members(set).all(|member| classes_of(member).any(|own| own == class))
                };
                Some((set, classes_of(members(set).next()?).find(agreed)?))
            }),
            Vote::Majority => sets.last().and_then(|set| {
                let &(class, share) = vote(members(set), classes_of)?.shares().first()?;
                (share > 0.5).then_some((set, class))
            }),
        };
        Ok(elected.map(|(set, class)| JoinedSet {
            members: members(set).collect(),
            class,
            diameter: set.diameter().max(nearest[set.size() - 1].distance),
            separation: nearest
                .get(set.size())
                .map_or(set.separation(), |next| next.distance.min(set.separation())),
        }))
    }
}

/// The nearest of `neighbours` that has `class`.
pub(super) fn nearest_of(
    neighbours: &[Neighbour],
    class: usize,
    known: Known,
) -> Option<Neighbour> {
    neighbours.iter().copied().find(|near| known.classes_of(near.index).contains(&class))
}

/// The share of `neighbours` that has `class`.
pub(super) fn share_of(neighbours: &[Neighbour], class: usize, known: Known) -> f64 {
    neighbours.iter().map(|near| known.share(near.index, class)).sum::<f64>()
        / neighbours.len().max(1) as f64
}
