//! Exact k nearest neighbours in batches, with votes.
