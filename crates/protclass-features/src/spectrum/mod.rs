//! k-mer spectra over reduced alphabets (Mei and Fei 2010, BMC Bioinformatics 11 Suppl 1, S17).
//!
//! A spectrum counts the words of `k` letters in a sequence, after an [`Alphabet`] has merged its
//! residues into groups. Windows with an unknown residue are skipped, so a sequence that is shorter
//! than `k` or wholly unknown has a row of zeros. Time and memory are linear in the residues.
//!
//! ```
//! use protclass_features::spectrum::{Spectrum, count};
//!
//! let sequences: Vec<protclass_seq::Sequence> = vec!["MKKLLA".parse()?, "MDE".parse()?];
//! let tables = count(&Spectrum::kernel_plus_1(), &sequences);
//! assert_eq!((tables.len(), tables[0].nrows()), (25, 2));
//! # Ok::<(), protclass_seq::SequenceError>(())
//! ```

mod alphabet;
mod counting;
mod words;

pub use alphabet::Alphabet;
pub use counting::count;
pub use protclass_math::Counts;
pub use words::Spectrum;

/// Why an alphabet or a word length can't be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpectrumError {
    /// Text that is neither a built-in alphabet's name nor several groups.
    #[error(
        "{0:?} is no alphabet: give groups such as \"ALVIFWMP STYCNGQ KRH DE\", or one of {names}",
        names = Alphabet::names().collect::<Vec<_>>().join(", ")
    )]
    UnknownAlphabet(String),
    /// A character that is not one of the 20 standard residues.
    #[error("the alphabet has {0:?}, which is not one of the 20 standard residues")]
    NotAResidue(char),
    /// A residue that is given twice.
    #[error("the alphabet repeats {0}: each residue belongs to one group")]
    RepeatedResidue(char),
    /// The residues that are in no group.
    #[error("the alphabet omits {0}: each residue belongs to one group")]
    OmittedResidues(String),
    /// A word length of zero, or one that makes too many words.
    #[error("k must be from 1 to {max} for this alphabet, not {k}")]
    WordLength {
        /// The length asked for.
        k: usize,
        /// The greatest length allowed.
        max: usize,
    },
}
