use std::path::PathBuf;

use protclass::io::{OutputFile, TsvWriter};

use crate::{console::Console, options::ModelOptions};

/// Describe a model: its method, settings and classes
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  protclass info gram-negative")]
pub(crate) struct Info {
    /// gram-negative, gram-positive, archaea, or a file from `protclass train`
    model: PathBuf,
}

impl Info {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let model = ModelOptions::load(&self.model, console)?;
        let mut table = TsvWriter::new(OutputFile::stdout());
        for (name, value) in model.facts() {
            table.cell(name).row([value])?;
        }
        for (class, name) in model.classes().iter().enumerate() {
            let members =
                model.references().iter().filter(|reference| reference.classes.contains(&class));
            table.cell(format_args!("class {name}")).row([members.count()])?;
        }
        Ok(table.into_inner().commit()?)
    }
}
