//! Correspondence analysis (CA) of any non-negative table.
//!
//! CA places rows and columns on a few axes so that Euclidean distances between rows approximate
//! the chi-square distances between their profiles. It is the singular value decomposition of the
//! standardised residuals `(p - r c) / sqrt(r c)`, for cell shares `p`, row masses `r` and column
//! masses `c` (Greenacre, *Theory and Applications of Correspondence Analysis*, 1984).
//!
//! A table of `n` rows and `m` columns with a short side `d` is decomposed through its `d` by `d`
//! Gram matrix, in O(`n m d` + `d`³). When both sides are long, block Lanczos iteration finds only
//! the `k` axes that are kept, in about O(`n m k`) time and O(`n` + `m k`) memory. The table is
//! never copied. Results don't depend on the thread count.
//!
//! ```
//! use protclass_ca::{CaParams, Table};
//!
//! // Three species counted at three sites.
//! let counts = Table::from_vec(3, vec![30.0, 5.0, 1.0, 12.0, 14.0, 9.0, 2.0, 6.0, 25.0])?;
//! let ca = CaParams::default().fit(counts.view())?;
//! let sites: Table<f64> = ca.project(counts.view())?;
//! assert!(sites.row(0)[0] * sites.row(2)[0] < 0.0, "the first axis parts sites 0 and 2");
//! assert_eq!(ca.signatures(sites.row(2), 1)?[0].column, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decompose;
mod describe;
mod error;
mod lanczos;
mod model;
mod params;
mod profile;
mod project;
mod real;
mod residuals;
mod signature;

pub use describe::Points;
pub use error::CaError;
pub use model::Ca;
pub use params::CaParams;
pub use protclass_math::{Table, View};
pub use real::Real;
pub use signature::Signature;
