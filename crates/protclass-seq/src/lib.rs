//! Residues, proteins and profiles: the types that the other protclass crates pass to each other.
//!
//! ```
//! use protclass_seq::{Profile, Protein};
//!
//! let protein = Protein::new("rplW", "mireerllkv*".parse()?);
//! assert_eq!(protein.sequence.to_string(), "MIREERLLKV");
//! assert_eq!(Profile::from_sequence(&protein.sequence).len(), 10);
//! # Ok::<(), protclass_seq::SequenceError>(())
//! ```

mod blosum;
mod profile;
mod protein;
mod residue;
mod sequence;

pub use blosum::BLOSUM62;
pub use profile::{Profile, ProfileRow};
pub use protein::Protein;
pub use residue::{RESIDUE_COUNT, RESIDUES, UNKNOWN, code_of, letter_of};
pub use sequence::{MAX_SEQUENCE_LENGTH, Sequence, SequenceBuilder, SequenceError};
