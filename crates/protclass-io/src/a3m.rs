//! A3M and A2M alignments, as MMseqs2, HHblits and ColabFold write them.
//!
//! The first record is the query. In the others, capitals and `-` fill its columns, and lower-case
//! letters are insertions, which are dropped. HH-suite's structure and consensus rows are skipped.

use std::io::Read;
use std::path::Path;
use std::{fmt, iter};

use protclass_seq::{MAX_SEQUENCE_LENGTH, Sequence, SequenceError, code_of};

use crate::IoError;
use crate::error::excerpt;
use crate::lines::{Lines, binary_kind};

/// The code of a position where a homologue has no residue.
pub const GAP: u8 = u8::MAX;

const ANNOTATIONS: [&str; 5] = ["ss_pred", "ss_conf", "ss_dssp", "sa_dssp", "aa_pred"];

/// Streams the homologues of an alignment. Each has a residue code or [`GAP`] for every residue of
/// the query.
///
/// ```
/// use protclass_io::a3m::{GAP, Reader};
///
/// let mut reader = Reader::new(">query\nACD\n>hit\n-CwwE\n".as_bytes(), "example")?;
/// assert_eq!(reader.query().to_string(), "ACD");
/// assert_eq!(reader.next().transpose()?, Some(vec![GAP, 1, 3]));
/// # Ok::<(), protclass_io::IoError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    is_at_header: bool,
    query: Sequence,
    /// The query's position in each column, where it has a residue.
    positions: Vec<Option<usize>>,
}

struct Record {
    line: u64,
    id: String,
    letters: Vec<u8>,
}

impl Reader<'static> {
    /// Opens a file, and reads the query.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, IoError> {
        Self::start(Lines::open(path.as_ref())?)
    }
}

impl<'a> Reader<'a> {
    /// Reads from any source, which errors call `name`.
    pub fn new(input: impl Read + Send + 'a, name: impl Into<String>) -> Result<Self, IoError> {
        Self::start(Lines::new(Box::new(input), name.into())?)
    }

    /// The sequence of the first record.
    pub fn query(&self) -> &Sequence {
        &self.query
    }

    fn start(lines: Lines<'a>) -> Result<Self, IoError> {
        let (query, positions) = Default::default();
        let mut reader = Self { lines, is_at_header: false, query, positions };
        while !reader.is_at_header && reader.lines.advance()? {
            match content(&reader.lines) {
                [] => {}
                [b'>', ..] => reader.is_at_header = true,
                line => {
                    let kind = binary_kind(line).unwrap_or("text without a '>' line");
                    return Err(reader
                        .lines
                        .error(format!("this is not A3M: it looks like {kind}")));
                }
            }
        }
        let record = reader.next_record()?;
        let name = reader.lines.name();
        let Record { line, letters, .. } =
            record.ok_or_else(|| IoError::empty(name, "alignment"))?;
        let mut builder = protclass_seq::SequenceBuilder::default();
        builder.push(&letters).map_err(|error| IoError::format(name, line, error.to_string()))?;
        reader.query = builder.finish();
        let mut position = 0;
        for letter in letters {
            if !letter.is_ascii_lowercase() {
                let has_residue = letter != b'-' && position < reader.query.len();
                reader.positions.push(has_residue.then_some(position));
            }
            position += usize::from(letter != b'-');
        }
        if reader.positions.is_empty() {
            let problem = "the query has no capital letters; in A3M, lower case marks insertions";
            return Err(IoError::format(name, line, problem));
        }
        Ok(reader)
    }

    fn next_record(&mut self) -> Result<Option<Record>, IoError> {
        while std::mem::take(&mut self.is_at_header) {
            let header = String::from_utf8_lossy(&content(&self.lines)[1..]);
            let id = header.split_whitespace().next().unwrap_or("");
            let is_annotation = ANNOTATIONS.contains(&id) || id.ends_with("_consensus");
            let mut record = Record { line: self.lines.number(), id: excerpt(id), letters: vec![] };
            while !self.is_at_header && self.lines.advance()? {
                let line = content(&self.lines);
                self.is_at_header = line.starts_with(b">");
                if !self.is_at_header && !is_annotation {
                    push(&mut record.letters, line)
                        .map_err(|error| self.lines.error(format!("in {}, {error}", record.id)))?;
                }
            }
            if !is_annotation {
                return Ok(Some(record));
            }
        }
        Ok(None)
    }

    fn homologue(&mut self, record: Record) -> Result<Vec<u8>, IoError> {
        let Record { line, id, mut letters } = record;
        letters.retain(|letter| !letter.is_ascii_lowercase());
        if letters.len() != self.positions.len() {
            self.is_at_header = false;
            let problem = format!(
                "{id} has {} columns but the query has {}; the file is cut off or not aligned",
                letters.len(),
                self.positions.len()
            );
            return Err(IoError::format(self.lines.name(), line, problem));
        }
        let mut codes = vec![GAP; self.query.len()];
        for (&position, letter) in self.positions.iter().zip(letters) {
            if let Some(position) = position.filter(|_| letter != b'-') {
                codes[position] = code_of(letter);
            }
        }
        Ok(codes)
    }
}

/// The line, or nothing for a comment. MMseqs2 ends each alignment with a NUL.
fn content<'l>(lines: &'l Lines<'_>) -> &'l [u8] {
    let line = lines.line();
    match line.strip_prefix(b"\0").unwrap_or(line).trim_ascii() {
        [b'#' | b';', ..] => &[],
        line => line,
    }
}

fn push(letters: &mut Vec<u8>, line: &[u8]) -> Result<(), SequenceError> {
    for &letter in line {
        match letter {
            b'A'..=b'Z' | b'a'..=b'z' | b'-' | b'*' => letters.push(letter),
            b'.' | b' ' | b'\t' | 0 => {}
            _ => return Err(SequenceError::Character(letter)),
        }
    }
    if letters.len() > MAX_SEQUENCE_LENGTH { Err(SequenceError::TooLong) } else { Ok(()) }
}

impl Iterator for Reader<'_> {
    type Item = Result<Vec<u8>, IoError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_record().transpose()?.and_then(|record| self.homologue(record)))
    }
}

impl iter::FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("query", &self.query).finish_non_exhaustive()
    }
}
