//! The terse and long layouts of PSORTb 3.0.6.

use std::io::{self, Write};

use protclass_io::TsvWriter;
use protclass_seq::Protein;

use super::{Record, record::UNKNOWN};
use crate::{Model, Prediction};

pub(super) const TERSE_HEADER: [&str; 3] = ["SeqID", "Localization", "Score"];

const LOCATIONS: [&str; 6] = [
    "Cytoplasmic",
    "CytoplasmicMembrane",
    "Periplasmic",
    "OuterMembrane",
    "Cellwall",
    "Extracellular",
];
const GRAM_NEGATIVE_MODULES: &str =
    "CMSVM CytoSVM ECSVM ModHMM Motif OMPMotif OMSVM PPSVM Profile SCL-BLAST SCL-BLASTe Signal";
const OTHER_MODULES: &str =
    "CMSVM CWSVM CytoSVM ECSVM ModHMM Motif Profile SCL-BLAST SCL-BLASTe Signal";

/// The id and the description, with a space between them even if there is no description.
fn header(protein: &Protein) -> String {
    format!("{} {}", protein.id, protein.description)
}

/// PSORTb scores out of ten.
fn score(probability: Option<f64>) -> String {
    format!("{:.2}", 10.0 * probability.unwrap_or(0.0))
}

pub(super) fn write_terse(
    output: &mut TsvWriter<impl Write>,
    protein: &Protein,
    record: &Record,
) -> io::Result<()> {
    output
        .cell(header(protein))
        .cell(record.label.unwrap_or(UNKNOWN))
        .row([score(record.confidence)])
}

/// The long layout has two columns for each of PSORTb's modules, which differ by organism.
#[derive(Debug)]
pub(super) struct Long<'a> {
    model: &'a Model,
    modules: &'static str,
    suffix: &'static str,
    classes: Vec<&'a str>,
}

impl<'a> Long<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        let mut classes: Vec<&str> = model.classes().iter().map(String::as_str).collect();
        classes.sort_by_key(|class| {
            LOCATIONS.iter().position(|location| location == class).unwrap_or(usize::MAX)
        });
        let (modules, suffix) = match model.name() {
            Some("archaea") => (OTHER_MODULES, "_a"),
            _ if classes.contains(&"Cellwall") && !classes.contains(&"OuterMembrane") => {
                (OTHER_MODULES, "+")
            }
            _ => (GRAM_NEGATIVE_MODULES, "-"),
        };
        Self { model, modules, suffix, classes }
    }

    pub(super) fn write_header(&self, output: &mut TsvWriter<impl Write>) -> io::Result<()> {
        output.cell("SeqID");
        for module in self.modules.split(' ') {
            output.cell(format_args!("{module}{}_Localization", self.suffix));
            output.cell(format_args!("{module}{}_Details", self.suffix));
        }
        for class in &self.classes {
            output.cell(format_args!("{class}_Score"));
        }
        output.row([
            "Final_Localization",
            "Final_Localization_Details",
            "Final_Score",
            "Secondary_Localization",
            "PSortb_Version",
        ])
    }

    pub(super) fn write_row(
        &self,
        output: &mut TsvWriter<impl Write>,
        protein: &Protein,
        prediction: &Prediction,
        record: &Record,
    ) -> io::Result<()> {
        output.cell(header(protein));
        let best = prediction
            .findings
            .homologues
            .first()
            .and_then(|hit| self.model.references().get(hit.target));
        for module in self.modules.split(' ') {
            // The search for labelled homologues is the one module that both programs have.
            match best.filter(|_| module == "SCL-BLAST") {
                Some(homologue) => output
                    .cell(self.model.label_of(homologue))
                    .cell(format_args!("matched {}: {}", homologue.id, homologue.description)),
                None => output.cell(UNKNOWN).cell(""),
            };
        }
        for class in &self.classes {
            output.cell(score(record.scores.get(class).copied()));
        }
        let details = record
            .second_label
            .map_or("", |_| " (This protein may have multiple localization sites.)");
        output.cell(record.label.unwrap_or(UNKNOWN)).cell(details).cell(score(record.confidence));
        // PSORTb's secondary localization is a structure such as the flagellum, which no model here
        // predicts. Its rows end with a tab.
        output.row(["", concat!("protclass version ", env!("CARGO_PKG_VERSION")), ""])
    }
}
