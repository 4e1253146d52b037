//! Probabilistic latent semantic analysis (PLSA) of any non-negative table.
//!
//! PLSA explains each row as a mixture of a few topics, each a distribution over the columns, and
//! fits both by expectation-maximisation (EM; Hofmann, *Probabilistic latent semantic analysis*,
//! 1999). New rows are folded in: their mixtures are fitted with the topics fixed.
//!
//! For `n` rows, `m` columns and `k` topics, an iteration is three dense matrix products: O(`n m k`)
//! time and O((`n` + `m`) `k`) memory. The table is never copied, and zeros cost as much as other
//! cells. Results don't depend on the thread count.
//!
//! Where rows are all much alike, EM from a random start barely moves for hundreds of iterations.
//! So the topics start at the two ends of the table's leading correspondence axes.
//!
//! ```
//! use protclass_plsa::{PlsaParams, Table};
//!
//! let counts = Table::from_vec(4, vec![8., 4., 0., 0., 0., 0., 3., 9., 4., 2., 1., 5.])?;
//! let plsa = PlsaParams::default().with_topics(2).fit(counts.view())?;
//! let mixtures = plsa.project(counts.view())?;
//! assert!((mixtures.row(0)[0] - mixtures.row(1)[0]).abs() > 0.99, "one topic each");
//! assert!((mixtures.row(2)[0] - 0.5).abs() < 0.01, "half of each");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod fit;
mod model;
mod params;
mod start;
mod step;

pub use error::PlsaError;
pub use model::Plsa;
pub use params::PlsaParams;
pub use protclass_math::{Table, View};
