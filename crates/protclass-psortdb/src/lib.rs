//! The PSORTb 3 reference proteins behind the built-in protclass models.
