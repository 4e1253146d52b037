//! Reads proteins, labels, profiles and distances as users bring them, and writes results safely.
//!
//! Every reader takes plain or compressed text (gzip, bzip2, xz, Zstandard) in UTF-8, or UTF-16
//! with a byte-order mark, with any line ending. The path `-` is standard input. Time is linear in
//! the input, and errors name the file and the line.
//!
//! ```
//! use protclass_io::fasta;
//! use protclass_io::labels::LabelSource;
//!
//! let text = ">ompX class=OuterMembrane;\nMKKIACLSAL\n>rplW class=Cytoplasmic;\nMIREERLLKV\n";
//! let proteins = fasta::Reader::new(text.as_bytes(), "example")?.collect::<Result<Vec<_>, _>>()?;
//! let labels = LabelSource::default().labels(&proteins)?;
//! assert_eq!(labels, [["OuterMembrane"], ["Cytoplasmic"]]);
//! # Ok::<(), protclass_io::IoError>(())
//! ```

pub mod a3m;
mod cache;
pub mod distances;
mod error;
pub mod fasta;
mod ids;
pub mod labels;
mod lines;
mod output;
pub mod pssm;
mod rows;
mod tsv;

pub use cache::{Cache, CacheKey, default_cache_dir};
pub use error::IoError;
pub use ids::{check_unique_ids, file_stem, id_aliases};
pub use lines::MAX_LINE_LENGTH;
pub use output::OutputFile;
pub use tsv::TsvWriter;
