//! Tells what a file is when it isn't protein FASTA.

use protclass_seq::{Sequence, UNKNOWN, code_of};

use crate::lines::binary_kind;

/// Shorter sequences could be either.
const SHORTEST_JUDGED: usize = 12;

/// Whether more than half of the sequences that are long enough to tell are nucleotides.
pub(super) fn are_nucleotides<'a>(sequences: impl IntoIterator<Item = &'a Sequence>) -> bool {
    let judged = sequences.into_iter().filter(|sequence| sequence.known_len() >= SHORTEST_JUDGED);
    judged.map(|sequence| if is_nucleotide(sequence) { 1 } else { -1 }).sum::<i32>() > 0
}

fn is_nucleotide(sequence: &Sequence) -> bool {
    let mut counts = [0; UNKNOWN as usize + 1];
    sequence.codes().iter().for_each(|&code| counts[usize::from(code)] += 1);
    // U has been read as C. Proteins rich in Ala, Gly and Thr have next to no Cys.
    let [a, c, g, t, n] = b"ACGTN".map(|letter| counts[usize::from(code_of(letter))]);
    let bases = a + c + g + t;
    10 * (bases + n) >= 9 * sequence.known_len() && 50 * c >= bases
}

/// What to tell the user of a first line that is no header.
pub(super) fn explain_first_line(line: &[u8]) -> String {
    let text_kind = match line {
        [b'@', ..] => Some("FASTQ or SAM reads; assemble them and predict their proteins first"),
        _ if line.starts_with(b"LOCUS ") => Some("GenBank; export its proteins as FASTA"),
        _ if line.starts_with(b"ID   ") => Some("an EMBL or UniProt entry; export it as FASTA"),
        _ if line.starts_with(b"CLUSTAL") => Some("a Clustal alignment; export it as FASTA"),
        _ if line.starts_with(b"HEADER ") => Some("a PDB structure; export its chains as FASTA"),
        [b'<', ..] => Some("HTML or XML, perhaps from a failed download"),
        _ if line.contains(&b'\t') || line.contains(&b',') => {
            Some("a table; FASTA has a '>' line with an id before each sequence")
        }
        _ => None,
    };
    match binary_kind(line).or(text_kind) {
        Some(kind) => format!("this is not FASTA: it looks like {kind}"),
        None => "a '>' line with an id is missing before the sequence".into(),
    }
}
