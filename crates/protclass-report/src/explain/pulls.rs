//! The terms that move a protein towards its class, and where they lie in it.

use std::sync::OnceLock;

use protclass_ca::Ca;
use protclass_features::gapped::{GappedDipeptides, Term};
use protclass_math::Table;
use protclass_model::Model;
use protclass_seq::{Profile, RESIDUE_COUNT, Sequence, code_of};
use serde::Serialize;

use crate::signature::{centres, excess, pair_of};

/// The most terms of each kind that are listed for one protein.
const IN_EXCESS: usize = 4;
const SCARCE: usize = 2;
/// The most parts that a sequence is cut into for a track.
const PARTS: usize = 50;
/// The positions in the stretch where a term is densest: about a membrane helix or a signal peptide.
const WINDOW: usize = 20;

/// A gapped dipeptide that moves a protein towards its class on the map, by being more common in it
/// than in the references, or less. Part of an [`Explanation`](crate::Explanation).
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pull {
    /// The gapped dipeptide.
    pub term: Term,
    /// How far it moves the protein, as [`Ca::pulls`] defines it.
    pub score: f32,
    /// Its share in the protein over its share in the references.
    pub enrichment: f32,
    /// The first and last residue, from 1, of the stretch where it is densest, if it is in excess.
    pub densest: Option<[usize; 2]>,
    /// Its density in equal parts of the sequence, from 0 to 8 in the densest, if it is in excess.
    pub track: Vec<u8>,
}

#[derive(Debug, Clone)]
pub(super) struct Pulls<'a> {
    ca: &'a Ca,
    dipeptides: GappedDipeptides,
    terms: Vec<Term>,
    /// A number for each term's pair of residues.
    pairs: Vec<usize>,
    columns: Table<f64>,
    centres: Table<f64>,
    /// For each class, the columns' standard coordinates in its direction. [`Ca::pulls`] would work
    /// them out again for every protein.
    directions: Vec<OnceLock<Vec<f64>>>,
}

impl<'a> Pulls<'a> {
    pub(super) fn new(model: &'a Model) -> Option<Self> {
        let map = model.map()?;
        let dipeptides = map.terms()?;
        let number = |term| {
            let [low, high] = pair_of(term).map(|letter| usize::from(code_of(letter as u8)));
            low * RESIDUE_COUNT + high
        };
        Some(Self {
            ca: map.ca(),
            dipeptides,
            terms: dipeptides.terms().collect(),
            pairs: dipeptides.terms().map(number).collect(),
            columns: map.ca().column_coordinates(),
            centres: centres(model, map),
            directions: vec![OnceLock::new(); model.classes().len()],
        })
    }

    fn direction(&self, class: usize) -> &[f64] {
        self.directions[class].get_or_init(|| {
            let centre = self.centres.row(class);
            let length = centre.iter().map(|x| x * x).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
            self.columns.rows().map(|column| excess(self.ca, column, centre) / length).collect()
        })
    }

    pub(super) fn strongest(
        &self,
        sequence: &Sequence,
        profile: Option<&Profile>,
        class: usize,
    ) -> Vec<Pull> {
        let (row, masses) = (self.dipeptides.row(sequence, profile), self.ca.column_masses());
        let scale = row.iter().copied().map(f64::from).sum::<f64>().recip();
        let direction = self.direction(class);
        // For each pair of residues, its best column that is scarce and its best that is in excess.
        let mut of_pair = [[(0, 0.0); RESIDUE_COUNT * RESIDUE_COUNT]; 2];
        for (column, &pair) in self.pairs.iter().enumerate() {
            let excess = scale * f64::from(row[column]) - masses[column];
            let (best, score) =
                (&mut of_pair[usize::from(excess > 0.0)][pair], excess * direction[column]);
            if score > best.1 {
                *best = (column, score);
            }
        }
        let by_score = |a: &(usize, f64), b: &(usize, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let mut best = Vec::new();
        for (found, count) in of_pair.iter_mut().zip([SCARCE, IN_EXCESS]) {
            best.extend(
                found.select_nth_unstable_by(count, by_score).0.iter().filter(|best| best.1 > 0.0),
            );
        }
        best.sort_by(by_score);
        let describe = |(column, score): (usize, f64)| {
            let term = self.terms[column];
            let enrichment = scale * f64::from(row[column]) / masses[column];
            let weights =
                (enrichment > 1.0).then(|| self.dipeptides.along(term, sequence, profile));
            Pull {
                term,
                score: score as f32,
                enrichment: enrichment as f32,
                densest: weights.as_ref().and_then(|weights| densest(weights, term)),
                track: weights.map_or(Vec::new(), |weights| track(&weights, term, sequence.len())),
            }
        };
        best.into_iter().map(describe).collect()
    }
}

fn densest(weights: &[f32], term: Term) -> Option<[usize; 2]> {
    let width = WINDOW.min(weights.len()).max(1);
    let sums = weights.windows(width).map(|window| window.iter().sum::<f32>());
    let (start, _) = sums.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some([start + 1, start + width + term.gap() + 1])
}

/// A pair counts half at each of its residues.
fn track(weights: &[f32], term: Term, length: usize) -> Vec<u8> {
    let mut at_residue = vec![0.0; length.max(weights.len() + term.gap() + 1)];
    for (head, weight) in weights.iter().enumerate() {
        at_residue[head] += weight;
        at_residue[head + term.gap() + 1] += weight;
    }
    let (length, parts) = (at_residue.len(), PARTS.min(at_residue.len()));
    let mean = |part: usize| {
        let part = &at_residue[part * length / parts..(part + 1) * length / parts];
        part.iter().sum::<f32>() / part.len() as f32
    };
    let means: Vec<f32> = (0..parts).map(mean).collect();
    let most = means.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    means.iter().map(|mean| (8.0 * mean / most).round() as u8).collect()
}
