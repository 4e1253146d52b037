//! Spectrum kernels and a multi-class SVM on any kernel.
