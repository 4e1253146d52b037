//! Protein embeddings from the ESM-2 language models, on a CPU.
//!
//! [`Esm`] reads a model of any size from Hugging Face's files and gives a vector for each residue,
//! or pooled vectors for each protein. By default it computes in 8- and 16-bit integers, after a
//! Hadamard transform that spreads out the few large channels; [`Precision::Full`] uses floats.
//!
//! For `n` residues, `l` layers and `w` channels, a protein takes `O(l n w (w + n))` time and
//! `O(n w)` memory. [`EmbedParams`] bounds `n` by keeping a long protein's two ends.
//!
//! The published weights were trained on UniRef50, so they have seen the sequences of most test
//! sets, though not their labels.
//!
//! Lin et al. (2023), Evolutionary-scale prediction of atomic-level protein structure with a
//! language model, *Science* 379, 1123-1130.
//!
//! ```
//! use protclass_embed::{EmbedParams, Esm, Sequence};
//!
//! // `Esm::open(protclass_embed::ESM2_8M)` would download a real model.
//! let folder = tempfile::tempdir()?;
//! protclass_embed::write_toy_model(&folder, 1)?;
//! let esm = Esm::open(&folder)?;
//!
//! let proteins: [Sequence; 2] = ["MKKTAIAIAVALAGFATVAQA".parse()?, "MIREERLLKV".parse()?];
//! let table = esm.embed(&proteins, &EmbedParams::default(), &|_| ())?;
//! assert_eq!((table.nrows(), table.ncols()), (2, 3 * esm.width()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod encoder;
mod error;
mod esm;
mod fingerprint;
mod hub;
mod kernel;
mod params;
mod pooling;
#[cfg(test)]
mod tests;
mod toy;

pub use error::EmbedError;
pub use esm::Esm;
pub use fingerprint::Fingerprint;
pub use params::{EmbedParams, Precision};
pub use pooling::{Part, Pooling};
pub use protclass_math::{Table, View};
pub use protclass_seq::Sequence;
pub use toy::write_toy_model;

/// The name of the smallest ESM-2: 6 layers of 320 channels, in 31 MB.
pub const ESM2_8M: &str = "facebook/esm2_t6_8M_UR50D";

/// The name of the next size up: 12 layers of 480 channels, in 136 MB.
pub const ESM2_35M: &str = "facebook/esm2_t12_35M_UR50D";

/// The most residues that ESM-2 was trained to read at once.
pub const MAX_WINDOW: usize = 1022;
