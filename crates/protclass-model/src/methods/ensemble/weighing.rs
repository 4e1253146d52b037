//! The features that the kinds of evidence give each class.

use protclass_knn::Neighbour;

use super::Link;
use crate::{
    Findings,
    methods::{Known, space::share_of},
    stacker::Features,
};

/// The weights of [`Clues::features`] before any case is seen, which small training sets stay near.
pub(super) const PRIOR: [f64; 11] = [3.3, 2.0, -0.15, -0.25, 0.8, 1.2, 0.7, 0.6, 1.0, 0.2, 0.1];
/// How firmly the weights are held to [`PRIOR`]. Each protein is a case twice.
pub(super) const RIDGE: f64 = 8.0;
/// About the bit score that chance gives.
pub(super) const CHANCE_BITS: f64 = 25.0;

/// The evidence on one protein, apart from the SVM's.
pub(super) struct Clues {
    links: Vec<Link>,
    neighbours: Vec<Neighbour>,
    compact_class: Option<usize>,
}

impl Clues {
    pub(super) fn new(findings: &Findings) -> Self {
        Self {
            links: findings.homologues.iter().map(Link::from).collect(),
            neighbours: findings.neighbours.clone(),
            compact_class: findings.compact_set.as_ref().map(|set| set.class),
        }
    }

    pub(super) fn with_links(self, links: Vec<Link>) -> Self {
        Self { links, ..self }
    }

    /// The bit score of the best homologue, or zero.
    pub(super) fn best_bits(&self) -> f64 {
        self.links.first().map_or(0.0, |link| link.bits)
    }

    /// `decisions` are the SVM's values for the pairs of classes (0, 1), (0, 2), ... (1, 2), ...
    pub(super) fn features(&self, decisions: &[f64], log_priors: &[f64], known: Known) -> Features {
        let strength = |bits: f64| (bits / CHANCE_BITS).max(1.0).ln();
        // From 0 without a homologue to 1 with a clear one.
        let trust = strength(self.best_bits()).min(1.0);
        let closeness = self.links.iter().map(|link| link.closeness).fold(0.0, f64::max);

        let mut tallies = vec![Tally::default(); known.classes];
        for link in &self.links {
            let ratio = link.bits / self.best_bits().max(1.0);
            for &class in known.classes_of(link.target) {
                let (tally, share) = (&mut tallies[class], known.share(link.target, class));
                tally.bits = tally.bits.max(link.bits);
                // The high power lets little but the best hits vote.
                tally.votes += share * ratio.powi(8);
                tally.count += share * ratio.powi(2);
            }
        }
        let votes = tallies.iter().map(|tally| tally.votes).sum::<f64>().max(f64::MIN_POSITIVE);

        let of_class = |(class, margin): (usize, f64)| {
            let (tally, prior) = (&tallies[class], log_priors[class]);
            [
                margin * (1.0 - trust),
                margin * trust,
                prior * (1.0 - trust),
                prior * trust,
                tally.votes / votes * trust,
                tally.votes / votes * closeness,
                tally.count.ln_1p() * trust,
                strength(tally.bits),
                margin * closeness,
                share_of(&self.neighbours, class, known),
                f64::from(self.compact_class == Some(class)),
            ]
        };
        soft_margins(decisions, known.classes).into_iter().enumerate().flat_map(of_class).collect()
    }
}

#[derive(Clone, Default)]
struct Tally {
    bits: f64,
    votes: f64,
    count: f64,
}

/// For each class, a soft minimum of its decision values against the others.
fn soft_margins(decisions: &[f64], classes: usize) -> Vec<f64> {
    const SHARPNESS: f64 = 4.0;
    let mut sums = vec![f64::MIN_POSITIVE; classes];
    let pairs =
        (0..classes).flat_map(|first| (first + 1..classes).map(move |second| (first, second)));
    for ((first, second), decision) in pairs.zip(decisions) {
        let odds = (SHARPNESS * decision.clamp(-50.0, 50.0)).exp();
        sums[first] += odds.recip();
        sums[second] += odds;
    }
    sums.iter().map(|sum| -sum.ln() / SHARPNESS).collect()
}
