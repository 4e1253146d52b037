use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

use protclass_io::TsvWriter;
use protclass_seq::Protein;
use serde::Serialize;

use crate::{Evidence, Model, Prediction, Reason};

/// The label of a usable protein that got no call.
pub(super) const UNKNOWN: &str = "Unknown";

/// A prediction as it is reported: classes and references by name, and numbers rounded.
///
/// ```
/// use protclass_model::{ModelParams, Record};
///
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::default().fit(&set)?;
/// let predictions = model.predict(set.proteins())?;
/// let record = Record::new(&model, &set.proteins()[0], &predictions[0]);
/// assert_eq!((record.label, record.reference), (Some("acidic"), Some("acidic-1")));
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Record<'a> {
    /// The protein's id.
    pub id: &'a str,
    /// The class; `Unknown` if the method or a minimum confidence left it open; `None` if the
    /// sequence is unusable.
    pub label: Option<&'a str>,
    /// The probability that the best call is right.
    pub confidence: Option<f64>,
    /// What the call mainly rests on.
    pub evidence: Evidence,
    /// The id of the reference behind the call.
    pub reference: Option<&'a str>,
    /// The identity of the alignment with it, if it is a homologue.
    pub identity: Option<f64>,
    /// The share of the protein in that alignment.
    pub coverage: Option<f64>,
    /// A second class that scores at least half as much as the first.
    pub second_label: Option<&'a str>,
    /// The probability of each class.
    pub scores: BTreeMap<&'a str, f64>,
    /// Why there is no label, and whether the protein lacked a profile.
    pub note: Option<String>,
    /// The protein's file, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
}

impl<'a> Record<'a> {
    /// The record of a protein's prediction by `model`.
    pub fn new(model: &'a Model, protein: &'a Protein, prediction: &'a Prediction) -> Self {
        let round = |value: f64| (value * 1e4).round() / 1e4;
        let classes = model.classes().iter().map(String::as_str);
        let left_open =
            matches!(prediction.reason, Some(Reason::NoCompactSet | Reason::LowConfidence));
        let fallback =
            prediction.lacks_profile.then(|| "no profile, so BLOSUM62 rows were used".to_string());
        let notes = prediction.reason.map(|reason| reason.to_string()).into_iter().chain(fallback);
        Self {
            id: &protein.id,
            label: prediction.label.as_deref().or(left_open.then_some(UNKNOWN)),
            confidence: prediction.confidence().map(round),
            evidence: prediction.evidence,
            reference: prediction
                .reference
                .and_then(|index| Some(model.references().get(index)?.id.as_str())),
            identity: prediction.homologue().map(|hit| round(hit.identity.into())),
            coverage: prediction.homologue().map(|hit| round(hit.query_coverage.into())),
            second_label: prediction
                .second()
                .filter(|_| !left_open)
                .and_then(|class| classes.clone().nth(class)),
            scores: classes.zip(prediction.scores.iter().copied().map(round)).collect(),
            note: notes.reduce(|notes, note| format!("{notes}; {note}")),
            file: None,
        }
    }

    pub(super) fn write_header(
        output: &mut TsvWriter<impl Write>,
        model: &Model,
        with_file: bool,
    ) -> io::Result<()> {
        for name in [
            "id",
            "label",
            "confidence",
            "evidence",
            "reference",
            "identity",
            "coverage",
            "second_label",
        ] {
            output.cell(name);
        }
        for class in model.classes() {
            output.cell(format_args!("score_{class}"));
        }
        output.cell("note").row(with_file.then_some("file"))
    }

    pub(super) fn write_row(
        &self,
        output: &mut TsvWriter<impl Write>,
        model: &Model,
    ) -> io::Result<()> {
        fn number(value: Option<f64>) -> impl Display {
            std::fmt::from_fn(move |f| value.map_or(Ok(()), |value| write!(f, "{value:.4}")))
        }
        output
            .cell(self.id)
            .cell(self.label.unwrap_or_default())
            .cell(number(self.confidence))
            .cell(self.evidence);
        output
            .cell(self.reference.unwrap_or_default())
            .cell(number(self.identity))
            .cell(number(self.coverage));
        output.cell(self.second_label.unwrap_or_default());
        for class in model.classes() {
            output.cell(number(self.scores.get(class.as_str()).copied()));
        }
        output.cell(self.note.as_deref().unwrap_or_default()).row(self.file)
    }
}
