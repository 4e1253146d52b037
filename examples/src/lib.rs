//! Programs that show how to use protclass.
