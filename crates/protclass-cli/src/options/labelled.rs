use std::path::{Path, PathBuf};

use protclass::{
    TrainingSet,
    io::labels::{LabelSource, LabelTable},
};

#[derive(Debug, clap::Args)]
pub(crate) struct Labelled {
    /// Proteins with headers such as `>id class=LABEL;`, or `-` for standard input
    fasta: PathBuf,

    /// Take the labels from this table of ids and labels (TSV or CSV)
    #[arg(long, value_name = "TABLE")]
    labels: Option<PathBuf>,

    /// The header field, or the table's column, that holds the label [default: class]
    #[arg(long, value_name = "NAME")]
    label_key: Option<String>,
}

impl Labelled {
    pub(crate) fn read(&self) -> anyhow::Result<TrainingSet> {
        let source = match (&self.labels, &self.label_key) {
            (Some(table), Some(column)) => {
                LabelSource::Table(LabelTable::read_column(table, column)?)
            }
            (Some(table), None) => LabelSource::Table(LabelTable::read(table)?),
            (None, Some(key)) => LabelSource::Header(key.clone()),
            (None, None) => LabelSource::default(),
        };
        Ok(TrainingSet::read_with(&self.fasta, &source)?)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        [self.fasta.as_path()].into_iter().chain(self.labels.as_deref())
    }
}
