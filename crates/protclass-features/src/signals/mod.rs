//! Descriptors of where a protein goes and what kind of chain it is, from its sequence alone.
//!
//! A cell reads a protein's address from short signals, mostly at its ends: signal peptides,
//! membrane helices, anchors, presequences. Proteins also adapt their composition to the place where
//! they work. Both carry over to families that a classifier has never seen, which homology does not.
//! Each [`Descriptor`] is a fixed set of named columns, meant to feed one kernel.
//!
//! Nothing here is fitted to data. The scores are evidence for a classifier and not predictions in
//! their own right. Any sequence, even an empty one, gives finite values, in time close to linear
//! in its length.
//!
//! ```
//! use protclass_features::signals::Descriptor;
//!
//! let secreted = "MKKTLLALAVLALSASAQAAEPTDKSENGYTQDKNREEGSDKTYNQPSKE".parse()?;
//! let values = Descriptor::Sorting.describe(&secreted);
//! let names = Descriptor::Sorting.names();
//! let column = names.iter().position(|name| name == "signal_peptide_present").unwrap();
//! assert!(values[column] > 0.9);
//! # Ok::<(), protclass_seq::SequenceError>(())
//! ```

mod composition;
mod descriptor;
mod export;
mod membrane;
mod organelles;
mod properties;
mod scales;
#[cfg(test)]
mod tests;
mod texture;

pub use descriptor::Descriptor;

/// A value with the name of its column.
type Column = (&'static str, f32);
