//! Inputs and baselines that the benchmarks share.

pub mod baselines;
pub mod inputs;
