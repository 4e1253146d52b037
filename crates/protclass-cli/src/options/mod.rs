//! Groups of options that several commands take.

mod embeddings;
mod labelled;
mod map;
mod method;
mod model;
mod sources;

use std::path::{Path, PathBuf};

use protclass::io::OutputFile;

pub(crate) use labelled::Labelled;
pub(crate) use map::MapOptions;
pub(crate) use method::{MethodOptions, one_of};
pub(crate) use model::ModelOptions;
pub(crate) use sources::{SearchOptions, SourceOptions, cache};

#[derive(Debug, clap::Args)]
pub(crate) struct Output {
    /// Write here, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub(crate) output: PathBuf,
}

impl Output {
    /// Call this before any long work, so that a bad path is refused at once.
    pub(crate) fn create<'a>(
        &self,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> anyhow::Result<OutputFile> {
        Ok(OutputFile::create(&self.output, inputs)?)
    }
}

/// Parses a number from 0 to 1.
pub(crate) fn fraction(text: &str) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or_else(|| "expected a number from 0 to 1, such as 0.9".into())
}
