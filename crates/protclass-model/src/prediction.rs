use std::fmt;

use protclass_knn::Neighbour;
use protclass_search::Hit;
use protclass_seq::{Sequence, UNKNOWN};

use crate::named::named_enum;

/// The fewest known residues that a protein needs to be classified.
pub const MIN_RESIDUES: usize = 5;

/// A second class is close if it has this share of the first one's score.
const CLOSE_SHARE: f64 = 0.5;

named_enum! {
    /// The kind of evidence that a call mainly rests on.
    ///
    /// ```
    /// assert_eq!(protclass_model::Evidence::CompactSet.to_string(), "compact-set");
    /// ```
    Evidence {
        /// A homologue among the references has this label.
        Homologue = "homologue",
        /// The protein joins a compact set of references with this label.
        CompactSet = "compact-set",
        /// The nearest references on the map have this label.
        NearestNeighbour = "nearest-neighbour",
        /// The SVM decided.
        Svm = "svm",
        /// There is no call.
        None = "none",
    }
}

/// Why a protein has no label.
///
/// ```
/// use protclass_model::Reason;
///
/// assert_eq!(Reason::against(&"XXXXXX".parse()?), Some(Reason::OnlyUnknown));
/// assert_eq!(Reason::against(&"MKKIAC".parse()?), None);
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The record has no residues.
    Empty,
    /// All its residues are unknown.
    OnlyUnknown,
    /// It has fewer than [`MIN_RESIDUES`] known residues, or no two of them in a row.
    TooShort,
    /// The method `cs` found no compact set that could vote.
    NoCompactSet,
    /// The call was weaker than [`Prediction::require`] asked.
    LowConfidence,
}

impl Reason {
    /// Why no method can use a sequence, if that is so.
    pub fn against(sequence: &Sequence) -> Option<Self> {
        let has_pair = || sequence.codes().windows(2).any(|pair| !pair.contains(&UNKNOWN));
        match sequence.known_len() {
            _ if sequence.is_empty() => Some(Self::Empty),
            0 => Some(Self::OnlyUnknown),
            known if known < MIN_RESIDUES || !has_pair() => Some(Self::TooShort),
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the sequence is empty"),
            Self::OnlyUnknown => f.write_str("all residues are unknown"),
            Self::TooShort => {
                write!(f, "too short: it needs {MIN_RESIDUES} known residues, two of them in a row")
            }
            Self::NoCompactSet => f.write_str("in no compact set that gives a label"),
            Self::LowConfidence => f.write_str("confidence below the minimum"),
        }
    }
}

/// The compact set that a protein joins. [`Prediction`] has an example.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct JoinedSet {
    /// The references in it, nearest first.
    pub members: Vec<usize>,
    /// The class that they vote for.
    pub class: usize,
    /// The longest distance within the set, the protein included.
    pub diameter: f64,
    /// The shortest distance from the set, the protein included, to another reference.
    pub separation: f64,
}

/// Everything that a method looked at to make a call. What it did not look at is empty. References
/// are indices into [`Model::references`](crate::Model::references). [`Prediction`] has an example.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// Homologues among the references, best first.
    pub homologues: Vec<Hit>,
    /// The protein's place on the model's [`Map`](crate::Map).
    pub coordinates: Vec<f32>,
    /// The nearest references there, nearest first.
    pub neighbours: Vec<Neighbour>,
    /// The compact set that it joins, if one gives a label.
    pub compact_set: Option<JoinedSet>,
    /// Each class's worst SVM decision value against another class; at most one is positive.
    pub margins: Vec<f64>,
    /// Whether the ensemble's SVM saw an embedding. It does only where no homologue settles the call.
    pub embedded: bool,
}

/// What a model says of one protein. A [`Record`](crate::Record) is its form for JSON and tables.
///
/// ```
/// use protclass_model::{Evidence, ModelParams};
///
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::default().fit(&set)?;
/// let prediction = model.predict(&set.proteins()[..1])?.remove(0);
/// assert_eq!(prediction.label.as_deref(), Some("acidic"));
/// assert_eq!(prediction.evidence, Evidence::Homologue);
/// assert_eq!(prediction.homologue().unwrap().identity, 1.0);
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The class that the protein is given, or `None` with a [`reason`](Self::reason).
    pub label: Option<String>,
    /// That class as an index into [`Model::classes`](crate::Model::classes). A call that
    /// [`require`](Self::require) withdrew keeps it.
    pub class: Option<usize>,
    /// The probability of each class, or nothing if there was no call.
    pub scores: Vec<f64>,
    /// What the call mainly rests on.
    pub evidence: Evidence,
    /// The best homologue of the class called, or else its nearest member among the neighbours, as an
    /// index into [`Model::references`](crate::Model::references).
    pub reference: Option<usize>,
    /// Why there is no label.
    pub reason: Option<Reason>,
    /// Whether the model uses profiles but this protein got none, so that its BLOSUM62 rows stood in.
    pub lacks_profile: bool,
    /// The evidence in full.
    pub findings: Findings,
}

impl Prediction {
    pub(crate) fn none(reason: Reason, findings: Findings) -> Self {
        Self {
            class: None,
            reason: Some(reason),
            ..Self::call(0, Vec::new(), Evidence::None, None, findings)
        }
    }

    /// A call that has yet to get its label.
    pub(crate) fn call(
        class: usize,
        scores: Vec<f64>,
        evidence: Evidence,
        reference: Option<usize>,
        findings: Findings,
    ) -> Self {
        Self {
            label: None,
            class: Some(class),
            scores,
            evidence,
            reference,
            reason: None,
            lacks_profile: false,
            findings,
        }
    }

    /// The probability that the call is right.
    pub fn confidence(&self) -> Option<f64> {
        self.scores.get(self.class?).copied()
    }

    /// The next class, if it scores at least half as much as the call.
    pub fn second(&self) -> Option<usize> {
        let floor = CLOSE_SHARE * self.confidence()?;
        let others = (0..self.scores.len())
            .filter(|&class| Some(class) != self.class && self.scores[class] >= floor);
        others.min_by(|&a, &b| self.scores[b].total_cmp(&self.scores[a]))
    }

    /// The alignment with the reference behind the call, if that is a homologue.
    pub fn homologue(&self) -> Option<&Hit> {
        self.findings.homologues.iter().find(|hit| Some(hit.target) == self.reference)
    }

    /// Withdraws the label if its confidence is below `min_confidence`.
    pub fn require(&mut self, min_confidence: f64) {
        if self.confidence().is_some_and(|confidence| confidence < min_confidence) {
            (self.label, self.reason) = (None, Some(Reason::LowConfidence));
        }
    }
}
