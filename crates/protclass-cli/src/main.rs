//! The `protclass` command: arguments, progress and printing.

mod commands;
mod console;
mod options;

use std::{io, num::NonZeroUsize, process::ExitCode};

use clap::Parser;

use crate::{commands::Command, console::Console};

/// Classify protein sequences offline, with the evidence for each call
#[derive(Debug, Parser)]
#[command(name = "protclass", version, max_term_width = 100)]
#[command(after_help = "Example:\n  protclass predict proteome.faa --model gram-negative")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The number of threads [default: one for each core]
    #[arg(short = 'j', long, global = true, value_name = "N", help_heading = "General")]
    threads: Option<NonZeroUsize>,

    /// Write no progress or notes to standard error
    #[arg(short, long, global = true, help_heading = "General")]
    quiet: bool,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.quiet);
    match run(cli, &console) {
        Err(error) if !is_closed_pipe(&error) => {
            console.error(&error);
            ExitCode::FAILURE
        }
        _ => {
            console.clear();
            ExitCode::SUCCESS
        }
    }
}

fn run(cli: Cli, console: &Console) -> anyhow::Result<()> {
    let threads = cli.threads.map_or(0, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| cli.command.run(console))
}

/// A reader such as `head` that has seen enough is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
