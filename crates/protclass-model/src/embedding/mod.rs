//! Embeddings as a model sees them, whatever makes them.

#[cfg(feature = "embed")]
mod esm;

use std::fmt;

use protclass_math::Table;
use protclass_seq::Sequence;
use serde::{Deserialize, Serialize};

use crate::{ModelError, error::Result};
#[cfg(feature = "embed")]
pub use esm::EsmEmbedder;

/// What a model remembers of the embeddings that it was trained with. [`Embedder`] has an example.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EmbeddingSource {
    /// What to call the weights in messages. It may differ between equal sources.
    pub name: String,
    /// A hash of the weights.
    pub fingerprint: [u8; 32],
    /// The widths of the parts that a row is made of. Each gets a kernel of its own.
    pub parts: Vec<usize>,
    /// The embedder's settings, in a form of its own.
    pub settings: Vec<u8>,
}

impl EmbeddingSource {
    /// A source without settings.
    pub fn new(
        name: impl Into<String>,
        fingerprint: [u8; 32],
        parts: impl Into<Vec<usize>>,
    ) -> Self {
        Self { name: name.into(), fingerprint, parts: parts.into(), settings: Vec::new() }
    }

    /// The length of a row.
    pub fn width(&self) -> usize {
        self.parts.iter().fold(0, |sum, &part| sum.saturating_add(part))
    }

    /// Whether the two give the same values.
    pub fn matches(&self, other: &Self) -> bool {
        (self.fingerprint, &self.parts, &self.settings)
            == (other.fingerprint, &other.parts, &other.settings)
    }

    pub(crate) fn check(needed: Option<&Self>, given: Option<&Self>) -> Result<()> {
        match (needed, given) {
            (None, None) => Ok(()),
            (Some(needed), Some(given)) if needed.matches(given) => Ok(()),
            _ => Err(ModelError::OtherEmbeddings {
                needed: needed.cloned().map(Box::new),
                given: given.cloned().map(Box::new),
            }),
        }
    }
}

impl fmt::Display for EmbeddingSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} (weights {:.12})",
            self.name,
            blake3::Hash::from(self.fingerprint).to_hex().as_str()
        )
    }
}

/// Turns each protein into a vector that depends on nothing but its sequence. With the feature
/// `embed`, `EsmEmbedder` is one.
///
/// ```
/// use protclass_model::{Context, Embedder, EmbeddingSource, ModelError, ModelParams, Table};
/// use protclass_seq::Sequence;
///
/// struct Length(EmbeddingSource);
///
/// impl Embedder for Length {
///     fn source(&self) -> &EmbeddingSource {
///         &self.0
///     }
///
///     fn embed(&self, sequences: &[&Sequence], _: &(dyn Fn(usize) + Sync)) -> Result<Table<f32>, ModelError> {
///         Ok(Table::from_fn(sequences.len(), 1, |row, _| sequences[row].len() as f32))
///     }
/// }
///
/// let context = Context::default().with_embedder(Length(EmbeddingSource::new("length", [0; 32], [1])));
/// let set = protclass_model::example::training_set();
/// let model = ModelParams::default().fit_with(&set, &context)?;
/// assert!(model.predict(set.proteins()).is_err());
/// assert!(model.predict_with(set.proteins(), &context).is_ok());
/// # Ok::<(), ModelError>(())
/// ```
pub trait Embedder: Send + Sync {
    /// What a model should remember of it.
    fn source(&self) -> &EmbeddingSource;

    /// A row for each sequence. `progress` is called with the number of sequences just finished.
    fn embed(
        &self,
        sequences: &[&Sequence],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>>;
}
