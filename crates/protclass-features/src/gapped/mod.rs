//! Gapped dipeptides.
