//! Gapped dipeptides, k-mer spectra and sorting signals of proteins.

pub mod gapped;
pub mod signals;
pub mod spectrum;
