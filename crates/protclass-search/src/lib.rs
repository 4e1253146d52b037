//! Fast protein homology search, with no database to format.
//!
//! [`SearchParams::search`] streams a database of any size past the queries, and [`Index`] keeps
//! references in memory. Both return the same [`Hit`]s, whatever the threads, the vector
//! instructions or the other queries. [`align`] aligns one pair exhaustively.
//!
//! ```
//! use protclass_search::SearchParams;
//! use protclass_seq::{Protein, Sequence};
//!
//! let ubiquitin = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG";
//! let nedd8 = "MLIKVKTLTGKEIEIDIEPTDKVERIKERVEEKEGIPPQQQRLIYSGKQMNDEKTAADYKILGGSVLHLVLALRGG";
//! let query: Sequence = ubiquitin.parse()?;
//! let database = [Protein::new("NEDD8", nedd8.parse()?)];
//!
//! let hits = SearchParams::default().search(&[query], database.into_iter())?;
//! let best = &hits[0][0];
//! assert_eq!(best.target_id, "NEDD8");
//! assert!(best.identity > 0.55 && best.evalue < 1e-20);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Method
//!
//! Only the queries are indexed. The database passes through steps 1 to 4 in blocks of half a
//! million residues, one block a thread. Steps 5 and 6 run once it has ended.
//!
//! 1. **Seeds** are four spaced residues in a 13-letter alphabet. Low-complexity stretches of a
//!    query give no seeds, but are aligned like any other.
//! 2. **Fingerprints.** Each seed carries the 32 residues around it in 64 bits. Seeds are sorted by
//!    key, so comparing all pairs with one key takes an exclusive or and a bit count on contiguous
//!    memory. This is what makes such short seeds affordable. The pairs that pass are compared
//!    again at eight bits a residue.
//! 3. **Ungapped extension** turns them into segments, which are chained for each target.
//! 4. **Shortlists** keep each query's best chains: twice `max_hits`, and some to spare. Other
//!    targets are dropped, so the queries alone set a ceiling on memory and alignment time.
//! 5. **Gapped alignment** is Smith-Waterman with BLOSUM62 and gap costs 11 and 1, in a band around
//!    the chain. Weak candidates are first scored 32 at a time in eight bits. The band widens, up to
//!    1,024 diagonals, while the path nears its edge.
//! 6. **Statistics** are Karlin and Altschul's (1990). As in Schäffer et al. (2001), substitution
//!    scores are scaled down where the composition of the aligned regions makes high scores likely.
//!    Without that, membrane proteins would all hit each other. For a query of `m` residues and a
//!    database of `n`, the e-value is `m² / (m + 150) × n × 2^-bits`.
//!
//! Time is linear in the database, plus one fingerprint comparison a seed shape for about every
//! 10,000 pairs of residues. The index takes 12 bytes a query residue for each shape.
//!
//! # Limits
//!
//! The search is a heuristic: it can miss a weak hit, and a band can cut an alignment short at a
//! very long gap. A target gives at most one hit. A query that is all low complexity finds
//! nothing, not even itself, and a short peptide is seldom significant.

mod alignment;
mod band;
mod banded;
mod candidates;
mod chain;
mod engine;
mod error;
mod filter;
mod gapped;
mod hit;
mod index;
mod join;
mod mask;
mod pair;
mod params;
mod preset;
mod queries;
mod scoring;
mod screen;
mod seeds;
mod statistics;
#[cfg(test)]
mod tests;
mod ungapped;

pub use alignment::{Alignment, Operation};
pub use error::SearchError;
pub use hit::Hit;
pub use index::Index;
pub use pair::align;
pub use params::{SearchParams, Sensitivity};
