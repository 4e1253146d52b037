//! Probabilistic latent semantic analysis of any non-negative table.
