use protclass_embed::{EmbedError, EmbedParams, Esm};
use protclass_io::{Cache, CacheKey};
use protclass_math::Table;
use protclass_seq::Sequence;

use crate::{Embedder, EmbeddingSource, ModelError, error::Result, file};

/// Proteins embedded between writes to the cache, which is all that a killed run loses.
const CHUNK: usize = 256;

impl From<EmbedError> for ModelError {
    fn from(cause: EmbedError) -> Self {
        Self::Embedding(cause.into())
    }
}

/// Embeddings from an ESM-2 model.
///
/// ```
/// use protclass_embed::{EmbedParams, Esm, write_toy_model};
/// use protclass_model::{Context, EsmEmbedder, ModelParams};
///
/// let folder = tempfile::tempdir()?;
/// write_toy_model(folder.path(), 0)?;
/// let embedder = EsmEmbedder::new("toy", Esm::open(folder.path())?, EmbedParams::default())?;
/// let context = Context::default().with_embedder(embedder);
/// let model = ModelParams::default().fit_with(&protclass_model::example::training_set(), &context)?;
/// assert_eq!(model.embedding_source().unwrap().name, "toy");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct EsmEmbedder {
    esm: Esm,
    params: EmbedParams,
    source: EmbeddingSource,
    cache: Cache,
}

impl EsmEmbedder {
    /// An embedder for training. Models will call its weights `name`.
    pub fn new(name: impl Into<String>, esm: Esm, params: EmbedParams) -> Result<Self> {
        let parts: Vec<usize> = esm.parts(&params)?.iter().map(|part| part.columns.len()).collect();
        let source = EmbeddingSource::new(name, *esm.fingerprint().as_bytes(), parts);
        let source = EmbeddingSource { settings: file::encode(&params)?, ..source };
        Ok(Self { esm, params, source, cache: Cache::default() })
    }

    /// The embedder that a model was trained with. It fails if `esm` has other weights.
    pub fn from_source(source: &EmbeddingSource, esm: Esm) -> Result<Self> {
        esm.verify(source.fingerprint.into())?;
        Self::new(&source.name, esm, file::decode(&source.settings)?)
    }

    /// Keeps embeddings in `cache`, by sequence, weights and settings.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }
}

impl Embedder for EsmEmbedder {
    fn source(&self) -> &EmbeddingSource {
        &self.source
    }

    fn embed(
        &self,
        sequences: &[&Sequence],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>> {
        let EmbeddingSource { fingerprint, settings, .. } = &self.source;
        let key = |sequence: &&Sequence| {
            CacheKey::new(&[b"esm-2 embedding 1", fingerprint, settings, sequence.codes()])
        };
        let keys: Vec<CacheKey> = sequences.iter().map(key).collect();
        let rows = self.cache.get_or_compute(&keys, CHUNK, progress, |missing| {
            let missing: Vec<&Sequence> = missing.iter().map(|&index| sequences[index]).collect();
            let table = self.esm.embed(&missing, &self.params, progress)?;
            Ok::<_, ModelError>(
                table
                    .rows()
                    .map(|row| row.iter().flat_map(|value| value.to_le_bytes()).collect())
                    .collect(),
            )
        })?;
        let values =
            rows.iter().flat_map(|row| row.as_chunks().0).map(|&bytes| f32::from_le_bytes(bytes));
        Ok(Table::from_vec(self.source.width(), values.collect())?)
    }
}
