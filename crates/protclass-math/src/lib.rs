//! Vector kernels and matrix views that the protclass crates share.
//!
//! Everywhere in protclass a matrix has one observation a row. Functions take a [`View`], which
//! borrows a buffer of either layout, and return a [`Table`], whose rows are contiguous.
//!
//! ```
//! use protclass_math::{Packed, Table};
//!
//! let points = Table::from_vec(2, vec![1.0, 0.0, 1.0, 1.0])?;
//! let dots = Packed::new(points.view()).dots(points.view())?;
//! assert_eq!(dots.row(1), [1.0, 2.0]);
//! # Ok::<(), protclass_math::ShapeError>(())
//! ```

mod counts;
#[cfg(feature = "faer")]
pub mod dense;
mod packed;
mod pages;
mod simd;
mod table;

pub use counts::{Count, Counts, CountsBuilder, CountsError};
pub use nalgebra;
pub use packed::Packed;
pub use simd::{exp, simd_level, squared_distance};
pub use table::{ShapeError, Table, View, row_of};
