//! The measurements behind the documentation's tables.

mod databases;
mod papers;
mod stages;
mod trees;

use std::{io::Write, time::Instant};

use clap::Parser;
use protclass::{
    embed::{ESM2_8M, EmbedParams, Esm},
    io::{Cache, default_cache_dir},
    model::EsmEmbedder,
};

#[derive(Parser)]
enum Study {
    Papers(papers::Papers),
    Databases(databases::Databases),
    /// Time one stage for `benches/peers/compare.py`, and print JSON
    #[command(subcommand)]
    Stage(stages::Stage),
    /// Write the built-in references' embeddings to standard output
    PackEmbeddings,
}

fn main() -> anyhow::Result<()> {
    match Study::parse() {
        Study::Papers(study) => study.run(),
        Study::Databases(study) => study.run(),
        Study::Stage(stage) => stage.run().map(|result| println!("{result}")),
        Study::PackEmbeddings => {
            let embedder = EsmEmbedder::new(ESM2_8M, Esm::open(ESM2_8M)?, EmbedParams::default())?;
            let embedder =
                embedder.with_cache(default_cache_dir().map(Cache::new).unwrap_or_default());
            Ok(std::io::stdout().write_all(&protclass::psortdb::pack_embeddings(&embedder)?)?)
        }
    }
}

/// The result of `work`, and its seconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The result of `work`, and its least seconds in three runs, or in one if that is slow.
fn fastest<T>(mut work: impl FnMut() -> T) -> (T, f64) {
    let (result, first) = timed(&mut work);
    let repeats = if first < 1.5 { 2 } else { 0 };
    (result, (0..repeats).map(|_| timed(&mut work).1).fold(first, f64::min))
}

/// Prints a row of a Markdown table.
fn row(cells: impl IntoIterator<Item: ToString>) {
    println!(
        "| {} |",
        cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" | ")
    );
}

fn header(names: &[&str]) {
    println!();
    row(names);
    row(names.iter().map(|_| "---"));
}
