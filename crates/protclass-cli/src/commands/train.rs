use std::{io::Write, path::PathBuf};

use protclass::Method;

use crate::{
    console::Console,
    options::{Labelled, MethodOptions, SourceOptions, create_output, one_of},
};

/// Learn a model from labelled proteins
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass train kinases.fasta -o kinases.model
  protclass train proteins.fasta --labels labels.csv --method cs-1nn --db uniref50.fasta -o my.model")]
pub(crate) struct Train {
    #[command(flatten)]
    proteins: Labelled,

    /// The model file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    /// The method
    #[arg(long, value_parser = one_of(Method::ALL, Method::name), default_value_t)]
    method: Method,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    settings: MethodOptions,
}

impl Train {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut output =
            create_output(&self.output, self.proteins.inputs().chain(self.sources.inputs()))?;
        self.sources.check_used_by(&[self.method])?;
        self.settings.note_unused_by(&[self.method], console);
        let set = self.proteins.read()?;
        let model =
            self.settings.params(self.method).fit_with(&set, &self.sources.context(console)?)?;
        output.write_all(&model.to_bytes()?)?;
        output.commit()?;
        console.note(format_args!("Trained on {} classes.", model.classes().len()));
        for (name, value) in model.facts() {
            console.note(format_args!("  {name}: {value}"));
        }
        Ok(())
    }
}
