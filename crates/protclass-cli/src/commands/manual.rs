//! Files that come from the definition of the command line.

use std::{fs, io::Write, path::PathBuf};

use anyhow::Context as _;
use clap::CommandFactory;
use protclass::io::OutputFile;

use crate::Cli;

/// Write a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  protclass completions bash > ~/.local/share/bash-completion/completions/protclass"
)]
pub(crate) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        // The generator panics if it can't write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "protclass", &mut script);
        let mut output = OutputFile::stdout();
        output.write_all(&script)?;
        Ok(output.commit()?)
    }
}

/// Write the man page
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  protclass man | man -l -\n  protclass man -o ~/.local/share/man/man1"
)]
pub(crate) struct Man {
    /// Write a page for each command into this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Man {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let Some(folder) = self.output else {
            let mut output = OutputFile::stdout();
            clap_mangen::Man::new(Cli::command()).render(&mut output)?;
            return Ok(output.commit()?);
        };
        let written = fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
        written.with_context(|| folder.display().to_string())
    }
}
