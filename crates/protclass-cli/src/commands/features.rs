use std::{
    io::{self, Write},
    path::PathBuf,
};

use protclass::{
    Context, Protein,
    features::gapped::GappedDipeptides,
    io::{OutputFile, TsvWriter, fasta},
    math::Table,
};
use rayon::prelude::*;

use crate::{
    console::Console,
    options::{MapOptions, Output, SourceOptions},
};

/// Proteins that are read, and given profiles, at once.
const BATCH: usize = 10_000;
/// Rows that are computed and formatted at once.
const ROWS: usize = 256;

/// Write the proteins' gapped dipeptides, embeddings or map coordinates as a table
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass features proteins.fasta -o terms.tsv
  protclass features proteins.fasta --coordinates --max-axes 10")]
pub(crate) struct Features {
    /// A protein FASTA file, or `-` for standard input
    fasta: PathBuf,

    /// Write the coordinates in a correspondence analysis of these proteins
    #[arg(long)]
    coordinates: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    map: MapOptions,
}

impl Features {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut output =
            self.output.create([self.fasta.as_path()].into_iter().chain(self.sources.inputs()))?;
        let reader = fasta::Reader::open(&self.fasta)?;
        let (context, params) = (self.sources.context(console)?, self.map.params());
        if self.coordinates {
            let proteins: Vec<Protein> = reader.collect::<Result<_, _>>()?;
            let map = params.fit_with(&proteins, &context)?;
            let ca = map.ca();
            console.note(format_args!(
                "{} axes explain {:.1}% of the inertia.",
                ca.axes(),
                100.0 * ca.explained_inertia()
            ));
            write_header(&mut output, numbered("axis", ca.axes()))?;
            write_rows(&mut output, &proteins, map.coordinates())?;
        } else {
            stream(reader, params.terms, &context, &mut output)?;
        }
        Ok(output.commit()?)
    }
}

fn stream(
    mut reader: fasta::Reader,
    terms: GappedDipeptides,
    context: &Context,
    output: &mut OutputFile,
) -> anyhow::Result<()> {
    let mut next_batch = || reader.by_ref().take(BATCH).collect::<Result<Vec<Protein>, _>>();
    let mut batch = next_batch()?;
    context.profiler().check(&batch)?;
    match context.embedder() {
        Some(embedder) => write_header(output, numbered("embedding", embedder.source().width()))?,
        None => write_header(output, terms.terms().map(|term| term.to_string()))?,
    }
    while !batch.is_empty() {
        let profiles =
            context.profiler().profiles(&batch, &context.stage("making profiles", batch.len()))?;
        let progress = context.stage("writing features", batch.len());
        for (proteins, profiles) in batch.chunks(ROWS).zip(profiles.chunks(ROWS)) {
            let table = match context.embedder() {
                Some(embedder) => embedder
                    .embed(&proteins.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &|_| ())?,
                None => terms.table(proteins, profiles),
            };
            write_rows(output, proteins, &table)?;
            progress(proteins.len());
        }
        batch = next_batch()?;
    }
    Ok(())
}

fn numbered(name: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{name}_{number}"))
}

fn write_header(output: &mut OutputFile, columns: impl Iterator<Item = String>) -> io::Result<()> {
    TsvWriter::new(output).cell("id").row(columns)
}

fn write_rows(output: &mut OutputFile, proteins: &[Protein], table: &Table<f32>) -> io::Result<()> {
    let line = |(row, protein): (usize, &Protein)| {
        let mut writer = TsvWriter::new(Vec::new());
        writer.cell(&protein.id).row(table.row(row)).map(|()| writer.into_inner())
    };
    let lines: Vec<Vec<u8>> =
        proteins.par_iter().enumerate().map(line).collect::<io::Result<_>>()?;
    lines.iter().try_for_each(|line| output.write_all(line))
}
