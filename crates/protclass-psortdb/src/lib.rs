//! The built-in location models of protclass, for bacteria and archaea.
//!
//! The crate holds the reference proteins of PSORTb 3.0.6 (Yu et al. 2010, Bioinformatics 26,
//! 1608-1615), whose locations were collected by the Brinkman Laboratory at Simon Fraser
//! University. They are under the GPL, version 2 or later, and so is a program that links this
//! crate. A model is trained from them on first use, and kept in a [`Cache`](protclass_io::Cache).
//!
//! ```no_run
//! use protclass_psortdb::BuiltIn;
//!
//! let model = BuiltIn::GramNegative.model()?;
//! let proteins = protclass_io::fasta::read("proteome.faa")?;
//! for (protein, prediction) in proteins.iter().zip(model.predict(&proteins)?) {
//!     println!("{} {:?}", protein.id, prediction.label);
//! }
//! # Ok::<(), protclass_model::ModelError>(())
//! ```

mod built_in;
#[cfg(feature = "embed")]
mod embeddings;
mod references;

pub use built_in::BuiltIn;
#[cfg(feature = "embed")]
pub use embeddings::pack_embeddings;
