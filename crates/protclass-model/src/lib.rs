//! Training, prediction, cross-validation and model files for protclass.
