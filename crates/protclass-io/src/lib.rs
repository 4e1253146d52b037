//! Readers and writers for FASTA, label tables, PSSMs and A3M alignments.
