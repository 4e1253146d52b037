//! Protein FASTA files, as a stream or whole.
//!
//! The id is the first word of a header. Blank lines and comment lines (`;` or `#`) are skipped,
//! and residues are read as [`Sequence`](protclass_seq::Sequence) describes.

mod diagnosis;
mod reader;

use std::io::{self, Write};
use std::path::Path;

use protclass_seq::{Protein, letter_of};

use crate::IoError;
pub use reader::Reader;

const LINE_WIDTH: usize = 60;

/// Reads every record of a file. The path `-` is standard input.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("proteins.fasta");
/// std::fs::write(&path, ">rplW\nMIREERLLKV\n")?;
/// assert_eq!(protclass_io::fasta::read(&path)?[0].id, "rplW");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Protein>, IoError> {
    Reader::open(path)?.collect()
}

/// Writes one record, 60 residues a line. A line break in the header becomes a space.
///
/// ```
/// let mut text = Vec::new();
/// protclass_io::fasta::write(&mut text, &protclass_seq::Protein::new("rplW", "MIREE".parse()?))?;
/// assert_eq!(text, b">rplW\nMIREE\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(output: &mut dyn Write, protein: &Protein) -> io::Result<()> {
    let header = format!(">{} {}", protein.id, protein.description).replace(['\n', '\r'], " ");
    let mut text = header.trim_end().as_bytes().to_vec();
    for line in protein.sequence.codes().chunks(LINE_WIDTH) {
        text.push(b'\n');
        text.extend(line.iter().map(|&code| letter_of(code)));
    }
    text.push(b'\n');
    output.write_all(&text)
}
