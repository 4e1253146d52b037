//! Predictions as tables and JSON lines.

mod psortb;
mod record;

use std::io::{self, Write};

use protclass_io::TsvWriter;
use protclass_seq::Protein;

use crate::{Model, Prediction, named::named_enum};
pub use record::Record;

named_enum! {
    /// A layout of predictions. [`PredictionWriter`] has an example.
    #[derive(Default)]
    Format {
        /// A table with a header line and the fields of a [`Record`].
        #[default]
        Tsv = "tsv",
        /// A JSON object on each line, with the fields of a [`Record`].
        JsonLines = "jsonl",
        /// PSORTb 3's terse layout.
        Psortb = "psortb",
        /// PSORTb 3's long layout.
        PsortbLong = "psortb-long",
    }
}

/// Writes one row for each prediction.
///
/// ```
/// use protclass_model::{Format, ModelParams, PredictionWriter};
///
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::default().fit(&set)?;
/// let mut writer = PredictionWriter::new(Vec::new(), &model, Format::Tsv);
/// for (protein, prediction) in set.proteins().iter().zip(model.predict(set.proteins())?) {
///     writer.write(protein, &prediction)?;
/// }
/// assert!(writer.finish()?.starts_with(b"id\tlabel\tconfidence\tevidence\t"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PredictionWriter<'a, W> {
    output: TsvWriter<W>,
    model: &'a Model,
    format: Format,
    file: Option<String>,
    long: psortb::Long<'a>,
    started: bool,
}

impl<'a, W: Write> PredictionWriter<'a, W> {
    /// A writer for predictions by `model`. A format's header goes out with the first row.
    pub fn new(output: W, model: &'a Model, format: Format) -> Self {
        Self {
            output: TsvWriter::new(output),
            model,
            format,
            file: None,
            long: psortb::Long::new(model),
            started: false,
        }
    }

    /// Like [`new`](Self::new), for proteins of several files. TSV and JSON rows end with the name
    /// that was last given to [`set_file`](Self::set_file).
    pub fn with_files(output: W, model: &'a Model, format: Format) -> Self {
        Self { file: Some(String::new()), ..Self::new(output, model, format) }
    }

    fn start(&mut self) -> io::Result<()> {
        match self.format {
            _ if std::mem::replace(&mut self.started, true) => Ok(()),
            Format::Tsv => Record::write_header(&mut self.output, self.model, self.file.is_some()),
            Format::JsonLines => Ok(()),
            Format::Psortb => self.output.row(psortb::TERSE_HEADER),
            Format::PsortbLong => self.long.write_header(&mut self.output),
        }
    }

    /// Names the file that the next proteins are from, if the writer was made for several.
    pub fn set_file(&mut self, name: impl Into<String>) {
        self.file = self.file.take().map(|_| name.into());
    }

    /// Writes a protein's prediction by this writer's model.
    pub fn write(&mut self, protein: &Protein, prediction: &Prediction) -> io::Result<()> {
        self.start()?;
        let mut record = Record::new(self.model, protein, prediction);
        record.file = self.file.as_deref();
        match self.format {
            Format::Tsv => record.write_row(&mut self.output, self.model),
            Format::JsonLines => {
                let mut line = serde_json::to_vec(&record)?;
                line.push(b'\n');
                self.output.get_mut().write_all(&line)
            }
            Format::Psortb => psortb::write_terse(&mut self.output, protein, &record),
            Format::PsortbLong => {
                self.long.write_row(&mut self.output, protein, prediction, &record)
            }
        }
    }

    /// Flushes the output.
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.get_mut().flush()
    }

    /// Writes the header if no row has, and flushes and returns the output.
    pub fn finish(mut self) -> io::Result<W> {
        self.start()?;
        self.flush()?;
        Ok(self.output.into_inner())
    }
}
