//! Correspondence analysis of any non-negative table.
