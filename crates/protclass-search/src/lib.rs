//! Fast protein homology search, with no database to format.

mod alignment;
mod banded;
mod candidates;
mod chain;
mod engine;
mod error;
mod gapped;
mod hit;
mod index;
mod join;
mod mask;
mod params;
mod preset;
mod queries;
mod scoring;
mod seeds;
mod statistics;
mod ungapped;

pub use alignment::{Alignment, Operation};
pub use error::SearchError;
pub use gapped::align;
pub use hit::Hit;
pub use index::Index;
pub use params::{SearchParams, Sensitivity};
