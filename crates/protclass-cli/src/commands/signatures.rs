use std::{num::NonZeroUsize, path::PathBuf};

use protclass::{
    io::TsvWriter,
    report::{distinct_signatures, signatures},
};

use crate::{
    console::Console,
    options::{ModelOptions, Output},
};

/// List the gapped dipeptides that mark each class of a model
///
/// L3A is an L and an A with three residues between them. A term's score is how far it lies on the
/// map towards the class, and its enrichment is how many times as common it is in the class as in
/// all references.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  protclass signatures gram-negative --distinct")]
pub(crate) struct Signatures {
    /// gram-negative, gram-positive, archaea, or a file from `protclass train`
    model: PathBuf,

    /// The terms for each class
    #[arg(short = 'n', long, value_name = "N", default_value = "10")]
    terms: NonZeroUsize,

    /// List only the best term of each pair of residues, as the biplot and the report do
    #[arg(long)]
    distinct: bool,

    #[command(flatten)]
    output: Output,
}

impl Signatures {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut table = TsvWriter::new(self.output.create([self.model.as_path()])?);
        let model = ModelOptions::load(&self.model, console)?;
        let select = if self.distinct { distinct_signatures } else { signatures };
        let classes = select(&model, self.terms.get())?;
        table.row(["class", "rank", "term", "score", "enrichment"])?;
        for class in classes {
            for (rank, found) in (1..).zip(class.terms) {
                table.cell(class.class).cell(rank).cell(found.term);
                table.row([found.score, found.enrichment].map(|value| format!("{value:.4}")))?;
            }
        }
        Ok(table.into_inner().commit()?)
    }
}
