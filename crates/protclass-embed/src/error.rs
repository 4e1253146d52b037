use std::path::PathBuf;

use crate::{Fingerprint, MAX_WINDOW};

/// Why a model could not be opened or used.
///
/// ```
/// use protclass_embed::{EmbedError, Esm};
///
/// assert!(matches!(Esm::open("./no/such/folder"), Err(EmbedError::UnknownSource { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EmbedError {
    /// Neither a folder nor of the form `owner/name`.
    #[error("{} is neither a folder nor a model name such as {}", .path.display(), crate::ESM2_8M)]
    UnknownSource {
        /// What was given.
        path: PathBuf,
    },
    /// The model is not in the cache, and downloading was not allowed.
    #[error("{name} is not a folder and has not been downloaded to {}", .cache.display())]
    NotCached {
        /// The model's name.
        name: String,
        /// The cache's folder.
        cache: PathBuf,
    },
    /// There is no home folder for the cache to be in.
    #[error("there is no home folder to keep models in; set HF_HOME")]
    NoCache,
    /// The hub does not have the file, or does not give it to the public.
    #[error("{url} is not available (HTTP {status}); check the model's name")]
    NotOnHub {
        /// The file's address.
        url: String,
        /// The HTTP status.
        status: u16,
    },
    /// The hub could not be reached, or the transfer broke off.
    #[error("could not download {url}: {reason}; check the network, or give a model's folder")]
    Network {
        /// The file's address.
        url: String,
        /// What went wrong.
        reason: String,
    },
    /// The folder lacks one of its two files.
    #[error("{} is missing; a model needs config.json and model.safetensors", .path.display())]
    MissingFile {
        /// The file.
        path: PathBuf,
    },
    /// A file could not be read or written.
    #[error("could not use {}", .path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's error.
        source: std::io::Error,
    },
    /// The configuration is not that of an ESM-2 model.
    #[error("{} does not describe an ESM-2 model: {reason}", .path.display())]
    NotEsm2 {
        /// The configuration file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The weights are cut off, or are not in the safetensors format.
    #[error("{} is cut off or damaged ({reason}); delete it and fetch it again", .path.display())]
    Damaged {
        /// The weights file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A tensor is missing, does not fit the configuration, or is not finite.
    #[error("{} has the wrong weights: {name} {reason}", .path.display())]
    Tensor {
        /// The weights file.
        path: PathBuf,
        /// The tensor.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// A sound model, but not the one that was needed.
    #[error("these weights have the fingerprint {found}, but {expected} is needed")]
    OtherWeights {
        /// The fingerprint needed.
        expected: Fingerprint,
        /// The model's own.
        found: Fingerprint,
    },
    /// The two ends add up to no residues, or to more than [`MAX_WINDOW`].
    #[error("the ends kept must add up to 1 to {MAX_WINDOW} residues, not {first} + {last}")]
    Ends {
        /// Residues kept at the N terminus.
        first: usize,
        /// Residues kept at the C terminus.
        last: usize,
    },
    /// A layer that the model does not have.
    #[error("there is no layer {layer} before the last in a model of {count} layers")]
    Layer {
        /// The layer, counted back from the last.
        layer: usize,
        /// The number of layers.
        count: usize,
    },
    /// No layers, no poolings, or a mean over no residues.
    #[error("nothing to pool: {0}")]
    NothingToPool(&'static str),
}
