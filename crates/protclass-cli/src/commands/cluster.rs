use std::{io::Write, path::PathBuf};

use protclass::{
    compact::CompactTree,
    io::{TsvWriter, distances, fasta},
    math::Table,
};

use crate::{
    console::Console,
    options::{MapOptions, Output, SourceOptions},
};

/// Find compact sets: groups whose members are all closer to each other than to anything else
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass cluster proteins.fasta
  protclass cluster --distances matrix.tsv --format newick")]
pub(crate) struct Cluster {
    /// A protein FASTA file, or `-` for standard input
    #[arg(required_unless_present = "distances")]
    fasta: Option<PathBuf>,

    /// Cluster the rows of this distance matrix (TSV, CSV or PHYLIP) instead
    #[arg(long, value_name = "MATRIX", conflicts_with_all = ["fasta", "db", "pssm_dir", "embeddings"])]
    distances: Option<PathBuf>,

    /// A row for each set, or the tree of sets
    #[arg(short, long, value_parser = ["tsv", "newick"], default_value = "tsv")]
    format: String,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    map: MapOptions,
}

impl Cluster {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let input = self.distances.clone().or(self.fasta).unwrap_or_default();
        let mut output =
            self.output.create([input.as_path()].into_iter().chain(self.sources.inputs()))?;
        let (tree, names) = if self.distances.is_some() {
            let matrix = distances::read(input)?;
            (
                CompactTree::from_matrix(
                    Table::from_vec(matrix.names.len(), matrix.values)?.view(),
                )?,
                matrix.names,
            )
        } else {
            let proteins = fasta::read(input)?;
            let map = self.map.params().fit_with(&proteins, &self.sources.context(console)?)?;
            (map.compact_tree()?, proteins.into_iter().map(|protein| protein.id).collect())
        };
        if self.format == "newick" {
            writeln!(output, "{}", tree.to_newick(&names)?)?;
        } else {
            let names: Vec<String> = names.iter().map(|name| name.replace(',', "%2C")).collect();
            let mut table = TsvWriter::new(&mut output);
            table.row(["set", "parent", "size", "diameter", "separation", "members"])?;
            for set in tree.sets() {
                let members: Vec<&str> =
                    set.members().iter().map(|&member| names[member].as_str()).collect();
                table
                    .cell(set.id())
                    .cell(set.parent().map_or(0, |parent| parent.id()))
                    .cell(set.size());
                table.cell(set.diameter()).cell(set.separation()).row([members.join(",")])?;
            }
        }
        output.commit()?;
        console.note(format_args!(
            "{} compact sets among {} points.",
            tree.sets().len(),
            tree.point_count()
        ));
        Ok(())
    }
}
