//! Numeric descriptions of proteins, as tables with one protein a row.
//!
//! | Module | Describes a protein by |
//! |---|---|
//! | [`gapped`] | pairs of residues at each distance, weighted by its profile |
//! | [`spectrum`] | counts of k-mers over reduced alphabets |
//! | [`signals`] | signal peptides, membrane spans and other sorting signals |
//!
//! ```
//! use protclass_features::gapped::GappedDipeptides;
//!
//! let terms = GappedDipeptides::default().row(&"MKKIACLSALAAVLAFTAG".parse()?, None);
//! assert!((terms.iter().sum::<f32>() - 1.0).abs() < 1e-4);
//! # Ok::<(), protclass_seq::SequenceError>(())
//! ```

pub mod gapped;
pub mod signals;
pub mod spectrum;

pub use protclass_math::Table;
