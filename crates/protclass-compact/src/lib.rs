//! Compact-set trees of graphs, distance matrices and points.
