use protclass_model::{Evidence, Model, Record};
use serde::Serialize;

use super::Pull;

/// One call with its evidence, by name. It displays as a short account. What the method did not look
/// at is empty. [`Explainer`](crate::Explainer) has an example.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation<'a> {
    /// The call, as a table of predictions has it.
    pub record: Record<'a>,
    /// The rest of the protein's header.
    pub description: &'a str,
    /// Its number of residues.
    pub length: usize,
    /// Whether it was given a class.
    pub is_labelled: bool,
    /// The class called, even if its confidence was too low for a label.
    pub best_class: Option<&'a str>,
    /// A few sentences on what the call rests on, and what speaks against it.
    pub summary: String,
    /// What each kind of evidence says by itself.
    pub opinions: Vec<Opinion>,
    /// The homologues among the references, best first.
    pub homologues: Vec<Homologue<'a>>,
    /// The alignment with the homologue behind the call, or else with the best one.
    pub alignment: Option<AlignedRows<'a>>,
    /// The nearest references on the map, nearest first.
    pub neighbours: Vec<Neighbour<'a>>,
    /// The compact set that the protein joins.
    pub compact_set: Option<CitedSet<'a>>,
    /// The terms that move the protein furthest towards its class on the map: up to four that are in
    /// excess and two that are scarce, each with its own pair of residues.
    pub pulls: Vec<Pull>,
    /// Its place on the map.
    #[serde(skip)]
    pub coordinates: &'a [f32],
}

impl Explanation<'_> {
    /// Whether some kind of evidence points to another class than the call.
    pub fn is_disputed(&self) -> bool {
        self.opinions.iter().any(|opinion| opinion.agrees == Some(false))
    }
}

/// What one kind of evidence says by itself. Part of an [`Explanation`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opinion {
    /// The kind of evidence.
    pub evidence: Evidence,
    /// The label that it points to, if it points to one.
    pub label: Option<String>,
    /// Whether that is the class called, if there are both.
    pub agrees: Option<bool>,
    /// How strong it is, in a few words.
    pub detail: String,
}

/// A reference protein that an [`Explanation`] names.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Cited<'a> {
    /// Its place in [`Model::references`].
    pub index: usize,
    /// Its id.
    pub id: &'a str,
    /// The rest of its header.
    #[serde(skip)]
    pub description: &'a str,
    /// Its classes, joined by commas.
    pub label: String,
    /// Whether it has the class called, if there is one.
    pub agrees: Option<bool>,
}

impl<'a> Cited<'a> {
    pub(super) fn new(model: &'a Model, index: usize, called: Option<usize>) -> Self {
        let reference = &model.references()[index];
        Self {
            index,
            id: &reference.id,
            description: &reference.description,
            label: model.label_of(reference),
            agrees: called.map(|class| reference.classes.contains(&class)),
        }
    }
}

/// A reference that resembles the protein in sequence. Part of an [`Explanation`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Homologue<'a> {
    /// The reference.
    pub reference: Cited<'a>,
    /// The share of the alignment's columns that are identical.
    pub identity: f32,
    /// The share of the protein in the alignment.
    pub coverage: f32,
    /// The alignment's score in bits.
    pub bit_score: f32,
    /// The number of hits this good to expect by chance.
    pub evalue: f64,
}

/// The protein over one of its homologues. Part of an [`Explanation`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AlignedRows<'a> {
    /// The homologue.
    pub reference: Cited<'a>,
    /// The first aligned residue of the protein and of the homologue, from 1.
    pub starts: [usize; 2],
    /// Their letters, with `-` for a gap.
    pub rows: [String; 2],
}

/// A reference near the protein on the map. Part of an [`Explanation`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Neighbour<'a> {
    /// The reference.
    pub reference: Cited<'a>,
    /// Its distance, over all axes.
    pub distance: f64,
}

/// References that form a compact set with the protein. Part of an [`Explanation`].
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CitedSet<'a> {
    /// The references, nearest first.
    pub members: Vec<Cited<'a>>,
    /// The longest distance within the set.
    pub diameter: f64,
    /// The shortest distance from it to any other reference.
    pub separation: f64,
}
