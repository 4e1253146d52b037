use std::{collections::BTreeMap, path::PathBuf};

use protclass::{
    Prediction,
    io::fasta::Reader,
    model::{Format, PredictionWriter},
};

use crate::{
    console::Console,
    options::{ModelOptions, Output, fraction, one_of},
};

/// Classify proteins, with a confidence and the evidence for each
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass predict proteome.faa --model gram-negative
  protclass predict genomes/*.faa.gz --model kinases.model --min-confidence 0.9 -o calls.tsv")]
pub(crate) struct Predict {
    /// Protein FASTA files, plain or compressed, or `-` for standard input
    #[arg(required = true)]
    fasta: Vec<PathBuf>,

    #[command(flatten)]
    model: ModelOptions,

    /// The layout; psortb is PSORTb 3's terse one
    #[arg(short, long, value_parser = one_of(Format::ALL, Format::name), default_value_t)]
    format: Format,

    /// Report calls with less confidence than this as Unknown
    #[arg(long, value_name = "SHARE", value_parser = fraction, default_value_t = 0.0)]
    min_confidence: f64,

    /// Add the column `file` with this text, as is done with their own names for several files
    #[arg(long, value_name = "TEXT")]
    file_name: Option<String>,

    #[command(flatten)]
    output: Output,
}

impl Predict {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let output = self
            .output
            .create(self.fasta.iter().map(PathBuf::as_path).chain(self.model.inputs()))?;
        // A mistyped name or a file of DNA is refused before the model is loaded or a row written.
        let mut first = Some(Reader::open(&self.fasta[0])?);
        for path in self.fasta[1..]
            .iter()
            .filter(|path| path.as_os_str() != "-" && (path.is_file() || !path.exists()))
        {
            Reader::open(path)?;
        }
        let (model, context) = self.model.open(console)?;
        let mut writer = match (self.fasta.len(), &self.file_name) {
            (1, None) => PredictionWriter::new(output, &model, self.format),
            _ => PredictionWriter::with_files(output, &model, self.format),
        };
        let mut summary = Summary::default();
        // A bar that stays between batches would get in the way of rows on the same terminal.
        let to_file = self.output.output.as_os_str() != "-";
        let files = to_file.then(|| context.stage("files", self.fasta.len()));
        for path in &self.fasta {
            writer.set_file(self.file_name.clone().unwrap_or_else(|| path.display().to_string()));
            let proteins = first.take().map_or_else(|| Reader::open(path), Ok)?;
            let mut stream = model.predict_stream(proteins, &context);
            while let Some((protein, mut prediction)) = stream.next().transpose()? {
                prediction.require(self.min_confidence);
                writer.write(&protein, &prediction)?;
                summary.count(prediction);
                if stream.ready() == 0 {
                    writer.flush()?;
                }
            }
            files.iter().for_each(|advance| advance(1));
        }
        writer.finish()?.commit()?;
        console.note(summary);
        Ok(())
    }
}

#[derive(Default)]
struct Summary {
    labels: BTreeMap<Option<String>, usize>,
    without_profile: usize,
}

impl Summary {
    fn count(&mut self, prediction: Prediction) {
        self.without_profile += usize::from(prediction.lacks_profile);
        *self.labels.entry(prediction.label).or_default() += 1;
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let total: usize = self.labels.values().sum();
        let mut labels: Vec<_> = self.labels.iter().collect();
        labels.sort_by_key(|&(label, &count)| (label.is_none(), std::cmp::Reverse(count)));
        for (label, &count) in labels {
            let label = label.as_deref().unwrap_or("(no label)");
            writeln!(f, "{count:>9} {:>5.1}%  {label}", 100.0 * count as f64 / total as f64)?;
        }
        write!(f, "{total:>9} proteins")?;
        match self.without_profile {
            0 => Ok(()),
            count => write!(f, ", {count} of them without a profile"),
        }
    }
}
