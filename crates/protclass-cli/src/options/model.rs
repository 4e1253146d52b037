use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use protclass::{BuiltIn, Context, Model, profile::Profiler};

use super::{cache, embeddings};
use crate::console::Console;

#[derive(Debug, clap::Args)]
pub(crate) struct ModelOptions {
    /// gram-negative, gram-positive, archaea, or a file from `protclass train`
    #[arg(short, long)]
    model: PathBuf,

    /// The database that the model was trained with, wherever it is now
    #[arg(long, value_name = "FASTA")]
    db: Option<PathBuf>,

    /// The proteins' ID.pssm or ID.a3m files, if the model was trained with such files
    #[arg(long, value_name = "DIR", conflicts_with = "db")]
    pssm_dir: Option<PathBuf>,

    /// The ESM-2 weights that the model was trained with, as a folder or a Hugging Face name. For a
    /// built-in model, facebook/esm2_t6_8M_UR50D is slower and does better on new families
    #[arg(long, value_name = "NAME|FOLDER")]
    embeddings: Option<String>,
}

impl ModelOptions {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        [self.model.as_path()].into_iter().chain(self.db.as_deref())
    }

    /// The model, and the profiles and embeddings that it needs.
    pub(crate) fn open(&self, console: &Console) -> anyhow::Result<(Model, Context)> {
        let named = self.embeddings.as_deref();
        let (model, context) = match Self::built_in(&self.model)? {
            Some(built_in) => {
                let context = embeddings::add(console.context(), named, None)?;
                (Self::prepare(built_in, &context, console)?, context)
            }
            None => {
                let model = Model::load(&self.model)?;
                let needs = model.embedding_source();
                ensure!(
                    named.is_none() || needs.is_some(),
                    "the model was trained without embeddings: leave out --embeddings"
                );
                let context = embeddings::add(console.context(), named, needs)?;
                (model, context)
            }
        };
        let profiles = self.db.as_deref().or(self.pssm_dir.as_deref());
        let profiler = Profiler::from_source(model.profile_source(), profiles, cache())?;
        Ok((model, context.with_profiler(profiler)))
    }

    /// A model alone, to describe it.
    pub(crate) fn load(name: &Path, console: &Console) -> anyhow::Result<Model> {
        match Self::built_in(name)? {
            Some(built_in) => Self::prepare(built_in, &console.context(), console),
            None => Ok(Model::load(name)?),
        }
    }

    /// The built-in model of that name. A model file of the same name comes first.
    fn built_in(name: &Path) -> anyhow::Result<Option<BuiltIn>> {
        match name.to_string_lossy().parse::<BuiltIn>() {
            Ok(built_in) => Ok((!Model::is_model_file(name)).then_some(built_in)),
            Err(_) if name.exists() => Ok(None),
            Err(unknown) => bail!("there is no such model file, and {unknown}"),
        }
    }

    fn prepare(built_in: BuiltIn, context: &Context, console: &Console) -> anyhow::Result<Model> {
        if let Some(model) = built_in.cached(&cache(), context) {
            return Ok(model);
        }
        console.note(format_args!(
            "Preparing the {built_in} model. This is done once, if the cache folder (PROTCLASS_CACHE) can be written."
        ));
        Ok(built_in.model_with(&cache(), context)?)
    }
}
