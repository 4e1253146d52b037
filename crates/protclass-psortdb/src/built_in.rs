use std::{fmt, str::FromStr};

use protclass_io::{Cache, CacheKey, default_cache_dir};
use protclass_model::{Context, Model, ModelError, ModelParams, TrainingSet};

use crate::references;

/// A built-in model. Each answers only with the locations that its organisms have.
///
/// ```
/// let set = protclass_psortdb::BuiltIn::Archaea.training_set()?;
/// assert_eq!(set.classes(), ["Cellwall", "Cytoplasmic", "CytoplasmicMembrane", "Extracellular"]);
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltIn {
    /// Bacteria with an outer membrane.
    GramNegative,
    /// Bacteria without one.
    GramPositive,
    /// Archaea.
    Archaea,
}

impl BuiltIn {
    /// Every built-in model.
    pub const ALL: &[Self] = &[Self::GramNegative, Self::GramPositive, Self::Archaea];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::GramNegative => "gram-negative",
            Self::GramPositive => "gram-positive",
            Self::Archaea => "archaea",
        }
    }

    /// Its labelled references, to add your own to or to try other methods on.
    pub fn training_set(self) -> Result<TrainingSet, ModelError> {
        references::training_set(self.name())
    }

    /// The model, by way of the [user's cache folder](default_cache_dir).
    pub fn model(self) -> Result<Model, ModelError> {
        self.model_with(
            &default_cache_dir().map(Cache::new).unwrap_or_default(),
            &Context::default(),
        )
    }

    /// The model from `cache`, or else trained and put there. It uses the context's profiles and
    /// embeddings, if there are any. With the feature `embed`, the references' embeddings by
    /// `facebook/esm2_t6_8M_UR50D` with the default settings are at hand; others are computed.
    pub fn model_with(self, cache: &Cache, context: &Context) -> Result<Model, ModelError> {
        if let Some(model) = self.cached(cache, context) {
            return Ok(model);
        }
        #[cfg(feature = "embed")]
        let context = &crate::embeddings::with_shipped(context)?;
        let model =
            ModelParams::default().fit_with(&self.training_set()?, context)?.with_name(self.name());
        cache.put(self.key(context)?, &model.to_bytes()?);
        Ok(model)
    }

    /// The model, if it is ready in `cache`.
    pub fn cached(self, cache: &Cache, context: &Context) -> Option<Model> {
        Model::from_bytes(&cache.get(self.key(context).ok()?)?).ok()
    }

    fn key(self, context: &Context) -> Result<CacheKey, ModelError> {
        let embeddings = context
            .embedder()
            .map(|embedder| embedder.source())
            .map(|source| (source.fingerprint, &source.settings));
        let recipe = format!(
            "{self} {} {:?} {embeddings:?}",
            env!("CARGO_PKG_VERSION"),
            context.profiler().source()?
        );
        Ok(CacheKey::new(&[b"built-in model", recipe.as_bytes(), references::FASTA]))
    }
}

impl FromStr for BuiltIn {
    type Err = ModelError;

    fn from_str(name: &str) -> Result<Self, ModelError> {
        let found = Self::ALL.iter().find(|built_in| built_in.name().eq_ignore_ascii_case(name));
        let known = Self::ALL.iter().map(|built_in| built_in.name()).collect();
        found.copied().ok_or(ModelError::UnknownName { name: name.into(), known })
    }
}

impl fmt::Display for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
