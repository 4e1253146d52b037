use std::path::{Path, PathBuf};

use anyhow::ensure;
use protclass::{
    Context, Method,
    io::{Cache, default_cache_dir},
    profile::{ProfileParams, Profiler, PsiBlastPreset, Sensitivity},
};

use super::embeddings;
use crate::console::Console;

pub(crate) fn cache() -> Cache {
    default_cache_dir().map(Cache::new).unwrap_or_default()
}

#[derive(Debug, clap::Args)]
pub(crate) struct SearchOptions {
    /// Make profiles from homologues in this FASTA file (or BLAST database, for psiblast)
    #[arg(long, value_name = "FASTA")]
    pub(crate) db: Option<PathBuf>,

    /// What searches the database
    #[arg(long, value_parser = ["builtin", "psiblast"], default_value = "builtin", requires = "db")]
    engine: String,

    /// How hard it looks; normal is slower, and finds more distant homologues
    #[arg(long, value_parser = ["fast", "normal"], default_value = "fast", requires = "db")]
    preset: String,

    /// The most homologues in a profile from the built-in search or an A3M file
    #[arg(long, value_name = "N", default_value_t = ProfileParams::default().depth)]
    depth: usize,
}

impl SearchOptions {
    fn params(&self) -> ProfileParams {
        ProfileParams::default().with_depth(self.depth)
    }

    pub(crate) fn profiler(&self) -> Profiler {
        let Some(db) = &self.db else { return Profiler::default() };
        let profiler = match (self.engine.as_str(), self.preset.as_str()) {
            ("psiblast", "fast") => Profiler::psiblast(db, PsiBlastPreset::Fast),
            ("psiblast", _) => Profiler::psiblast(db, PsiBlastPreset::Normal),
            (_, "fast") => Profiler::search(db, self.params()),
            _ => Profiler::search(db, self.params().with_sensitivity(Sensitivity::Sensitive)),
        };
        profiler.with_cache(cache())
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Profiles and embeddings")]
pub(crate) struct SourceOptions {
    #[command(flatten)]
    search: SearchOptions,

    /// Take profiles from the files ID.pssm or ID.a3m in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "db")]
    pssm_dir: Option<PathBuf>,

    /// Use ESM-2 embeddings: a folder of weights, or a Hugging Face name such as
    /// facebook/esm2_t6_8M_UR50D, which is downloaded once
    #[arg(long, value_name = "NAME|FOLDER")]
    embeddings: Option<String>,
}

impl SourceOptions {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.search.db.as_deref().into_iter()
    }

    pub(crate) fn check_used_by(&self, methods: &[Method]) -> anyhow::Result<()> {
        let given = self.search.db.is_some() || self.pssm_dir.is_some();
        let used = methods.iter().any(|method| method.uses_profiles());
        ensure!(
            used || !given,
            "the spectrum methods read sequences, not profiles: leave out --db and --pssm-dir"
        );
        Ok(())
    }

    pub(crate) fn context(&self, console: &Console) -> anyhow::Result<Context> {
        let profiler = match &self.pssm_dir {
            Some(folder) => Profiler::folder(folder, self.search.params()),
            None => self.search.profiler(),
        };
        let context = console.context().with_profiler(profiler);
        match &self.embeddings {
            Some(name) => embeddings::add(context, Some(name), None),
            None => Ok(context),
        }
    }
}
