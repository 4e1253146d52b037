//! k-mer spectra.
