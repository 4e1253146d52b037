//! ESM-2 protein embeddings on a CPU.
