//! Protein homology search and profile building.
