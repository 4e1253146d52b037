use std::{fs, num::NonZeroUsize, path::PathBuf};

use anyhow::{Context as _, ensure};
use protclass::io::{OutputFile, fasta};

use crate::console::Console;

/// Cut a FASTA file into numbered parts, as jobs for a cluster
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  protclass split metagenome.faa.gz --size 200000 -o parts")]
pub(crate) struct Split {
    /// A protein FASTA file, or `-` for standard input
    fasta: PathBuf,

    /// The proteins in each part
    #[arg(long, value_name = "N", default_value = "200000")]
    size: NonZeroUsize,

    /// A new or empty folder for 000000.fasta, 000001.fasta and so on
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Split {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut proteins = fasta::Reader::open(&self.fasta)?.peekable();
        let folder = self.output.display();
        let entries = fs::create_dir_all(&self.output).and_then(|()| fs::read_dir(&self.output));
        // Parts of an earlier run would pass for parts of this one.
        ensure!(
            entries.with_context(|| folder.to_string())?.next().is_none(),
            "{folder}: the folder is not empty"
        );
        let mut parts = Vec::new();
        let mut write_parts = || {
            while proteins.peek().is_some() {
                let path = self.output.join(format!("{:06}.fasta", parts.len()));
                let mut part = OutputFile::create(&path, [&self.fasta])?;
                for protein in proteins.by_ref().take(self.size.get()) {
                    fasta::write(&mut part, &protein?)?;
                }
                part.commit()?;
                parts.push(path);
            }
            anyhow::Ok(())
        };
        if let Err(error) = write_parts() {
            parts.iter().try_for_each(fs::remove_file)?;
            return Err(error);
        }
        console.note(format_args!("Wrote {} parts.", parts.len()));
        Ok(())
    }
}
