use std::{collections::HashSet, io::Write, path::PathBuf};

use anyhow::ensure;
use protclass::{
    Context, Model, Prediction, Protein,
    io::{fasta::Reader, id_aliases},
    profile::ProfileSource,
    report::{Explainer, MAX_REPORT_PROTEINS, Report, ReportError},
};

use crate::{
    console::Console,
    options::{ModelOptions, Output, fraction},
};

/// Show the evidence behind each call, as text or as a page to explore
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass explain proteome.faa --model gram-negative --id P0A910
  protclass explain proteome.faa --model gram-negative -o report.html")]
pub(crate) struct Explain {
    /// A protein FASTA file, plain or compressed, or `-` for standard input
    fasta: PathBuf,

    #[command(flatten)]
    model: ModelOptions,

    /// Explain only this protein; give it again for more. An accession within an id will do
    #[arg(long, value_name = "ID")]
    id: Vec<String>,

    /// The layout [default: html if the output's name ends in .html, or else text]
    #[arg(short, long)]
    format: Option<Layout>,

    /// Report calls with less confidence than this as Unknown
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = 0.0)]
    min_confidence: f64,

    #[command(flatten)]
    output: Output,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    Text,
    Html,
    Jsonl,
}

impl Explain {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut output =
            self.output.create([self.fasta.as_path()].into_iter().chain(self.model.inputs()))?;
        let reader = Reader::open(&self.fasta)?;
        let (model, context) = self.model.open(console)?;
        let (explainer, layout) = (Explainer::new(&model), self.layout());
        let mut calls = Calls::new(&model, &context, reader, &self.id, self.min_confidence);
        if layout == Layout::Html {
            let (proteins, predictions) = calls.all(MAX_REPORT_PROTEINS + 1)?;
            ensure!(proteins.len() <= MAX_REPORT_PROTEINS, ReportError::TooManyProteins);
            let explanations = explainer.explain_with(&proteins, &predictions, &context)?;
            let mut report = Report::new(&model, &explanations);
            if let Some(name) = self.fasta.file_name().filter(|&name| name != "-") {
                report = report.with_title(name.to_string_lossy());
            }
            output.write_all(report.to_html()?.as_bytes())?;
        } else {
            while let Some((proteins, predictions)) = calls.batch()? {
                for explanation in explainer.explain_with(&proteins, &predictions, &context)? {
                    match layout {
                        Layout::Jsonl => {
                            writeln!(output, "{}", serde_json::to_string(&explanation)?)?
                        }
                        _ => writeln!(output, "{explanation}")?,
                    }
                }
                output.flush()?;
            }
        }
        Ok(output.commit()?)
    }

    fn layout(&self) -> Layout {
        let extension = self.output.output.extension().unwrap_or_default().to_ascii_lowercase();
        let is_page = extension == "html" || extension == "htm";
        self.format.unwrap_or(if is_page { Layout::Html } else { Layout::Text })
    }
}

type Batch = (Vec<Protein>, Vec<Prediction>);

/// The calls that `predict` makes, for the proteins with some ids or, without any, for all.
pub(super) struct Calls<'a> {
    stream: protclass::model::Predictions<'a>,
    ids: &'a [String],
    found: HashSet<&'a String>,
    min_confidence: f64,
}

impl<'a> Calls<'a> {
    pub(super) fn new(
        model: &'a Model,
        context: &'a Context,
        reader: Reader<'static>,
        ids: &'a [String],
        min_confidence: f64,
    ) -> Self {
        // A folder of profiles is judged by the start of the input, so that must stay as it is.
        let keep_all = ids.is_empty() || matches!(model.profile_source(), ProfileSource::Files(..));
        let proteins = reader.filter(move |read| {
            keep_all || !read.as_ref().is_ok_and(|protein| matching(ids, protein).is_empty())
        });
        Self {
            stream: model.predict_stream(proteins, context),
            ids,
            found: HashSet::new(),
            min_confidence,
        }
    }

    /// The calls that are ready together. At the end, an id that was never found is an error.
    fn batch(&mut self) -> anyhow::Result<Option<Batch>> {
        let mut batch = Batch::default();
        while let Some((protein, mut prediction)) = self.stream.next().transpose()? {
            let names = matching(self.ids, &protein);
            if self.ids.is_empty() || !names.is_empty() {
                self.found.extend(names);
                prediction.require(self.min_confidence);
                batch.extend([(protein, prediction)]);
            }
            if self.stream.ready() == 0 {
                return Ok(Some(batch));
            }
        }
        let missing = self.ids.iter().filter(|id| !self.found.contains(id));
        let missing: Vec<&str> = missing.map(String::as_str).collect();
        ensure!(missing.is_empty(), "the input has no protein '{}'", missing.join("' or '"));
        Ok(None)
    }

    /// All the calls, or the first batches that hold `enough` of them.
    pub(super) fn all(&mut self, enough: usize) -> anyhow::Result<Batch> {
        let mut all = Batch::default();
        while all.0.len() < enough
            && let Some((proteins, predictions)) = self.batch()?
        {
            all.extend(proteins.into_iter().zip(predictions));
        }
        Ok(all)
    }
}

/// Those of `ids` that name the protein.
fn matching<'a>(ids: &'a [String], protein: &Protein) -> Vec<&'a String> {
    let aliases = if ids.is_empty() { Vec::new() } else { id_aliases(protein) };
    ids.iter().filter(|&id| *id == protein.id || aliases.contains(&id.as_str())).collect()
}
