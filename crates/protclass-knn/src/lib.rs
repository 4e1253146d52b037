//! Exact k nearest neighbours in batches, with votes.
//!
//! Single-precision matrix products bound every distance, and only the pairs that the bounds
//! can't rule out are measured in double precision. The answer is that of measuring every pair,
//! whatever the batch, the thread count or the processor.
//!
//! Q queries against N references of D coordinates take O(Q N D) time, and O(N D + Q k) memory.
//! The vote is that of Cover and Hart, "Nearest neighbor pattern classification" (1967).
//!
//! ```
//! use protclass_knn::{Knn, Table, vote};
//!
//! let references = Table::from_vec(2, vec![0.0, 0.0, 0.0, 1.0, 5.0, 5.0])?;
//! let classes = ["low", "low", "high"];
//! let queries = Table::from_vec(2, vec![1.0, 1.0])?;
//!
//! let found = Knn::new(references.view())?.nearest(queries.view(), 3)?;
//! assert_eq!((found[0][0].index, found[0][0].distance), (1, 1.0));
//!
//! let result = vote(found[0].iter().map(|n| n.index), |index| [classes[index]]).unwrap();
//! assert_eq!(*result.winner(), "low");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod knn;
#[doc(hidden)]
pub mod sieve;
mod vote;

pub use error::KnnError;
pub use knn::{Knn, Neighbour};
pub use protclass_math::{Table, View};
pub use vote::{Vote, vote};
