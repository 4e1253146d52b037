//! Sorting signals.
