//! Cross-validation folds and classification metrics.
