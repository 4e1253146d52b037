//! Groups of options that several commands take.

mod embeddings;
mod labelled;
mod map;
mod method;
mod model;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use protclass::io::{OutputFile, fasta, pssm};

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
        create_output(&self.output, inputs)
    }
}

/// Starts an output, unless it would replace sequences or a profile, as `-o *.faa` would.
pub(crate) fn create_output<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> anyhow::Result<OutputFile> {
    let (output, name) = (OutputFile::create(path, inputs)?, path.display());
    let is_old_file = path.as_os_str() != "-" && path.is_file();
    let holds_data = || fasta::Reader::open(path).is_ok() || pssm::read(path).is_ok();
    ensure!(
        !(is_old_file && holds_data()),
        "{name} holds sequences or a profile, so it is not overwritten"
    );
    let compressed = path
        .extension()
        .is_some_and(|end| ["gz", "bz2", "xz", "zst"].iter().any(|known| end == *known));
    ensure!(
        !compressed,
        "{name}: output is not compressed; leave out -o and pipe it to a compressor"
    );
    Ok(output)
}

/// Parses a number from 0 to 1.
pub(crate) fn fraction(text: &str) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value| (0.0..=1.0).contains(value));
    value.ok_or_else(|| "expected a number from 0 to 1, such as 0.9".into())
}
