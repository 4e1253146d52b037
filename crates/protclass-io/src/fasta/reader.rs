use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::{fmt, iter};

use protclass_seq::{Protein, Sequence, SequenceBuilder, SequenceError};

use super::diagnosis::{are_nucleotides, explain_first_line};
use crate::IoError;
use crate::error::excerpt;
use crate::lines::Lines;
use crate::rows::{is_blank, trim};

/// How many records decide whether a file holds nucleotides.
const JUDGED_RECORDS: usize = 20;

/// Streams the records of a FASTA file, and ends after an error.
///
/// Opening reads the first 20 records, and fails if there are none or most are nucleotides. A
/// record without residues is returned like any other.
///
/// ```
/// let text = ">ompX outer membrane protein X\nMKKIA\nCLSAL\n";
/// for protein in protclass_io::fasta::Reader::new(text.as_bytes(), "example")? {
///     assert_eq!(protein?.sequence.len(), 10);
/// }
/// # Ok::<(), protclass_io::IoError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    builder: SequenceBuilder,
    is_at_header: bool,
    read_ahead: VecDeque<Protein>,
}

impl Reader<'static> {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, IoError> {
        Self::start(Lines::open(path.as_ref())?)
    }
}

impl<'a> Reader<'a> {
    /// Reads from any source, which errors call `name`.
    pub fn new(input: impl Read + Send + 'a, name: impl Into<String>) -> Result<Self, IoError> {
        Self::start(Lines::new(Box::new(input), name.into())?)
    }

    fn start(mut lines: Lines<'a>) -> Result<Self, IoError> {
        loop {
            if !lines.advance()? {
                return Err(IoError::empty(lines.name(), "FASTA records"));
            }
            match String::from_utf8_lossy(lines.line()).trim_matches(is_blank).as_bytes() {
                [] | [b';' | b'#', ..] => {}
                [b'>', ..] => break,
                line => return Err(lines.error(explain_first_line(line))),
            }
        }
        let (builder, read_ahead) = Default::default();
        let mut reader = Self { lines, builder, is_at_header: true, read_ahead };
        let first: Result<VecDeque<_>, _> = reader.by_ref().take(JUDGED_RECORDS).collect();
        let is_nucleotide = match &first {
            Ok(first) => are_nucleotides(first.iter().map(|protein| &protein.sequence)),
            // A chromosome breaks a limit before its record ends.
            Err(IoError::Format { .. }) => are_nucleotides(&reader.unfinished()),
            Err(_) => false,
        };
        if is_nucleotide {
            return Err(IoError::Nucleotides { file: reader.lines.name().into() });
        }
        Ok(Self { read_ahead: first?, ..reader })
    }

    /// What was read of a record that failed: the lines before the last, and the start of that.
    fn unfinished(&mut self) -> [Sequence; 2] {
        let line = self.lines.line();
        let start = String::from_utf8_lossy(&line[..line.len().min(10_000)]);
        [self.builder.finish(), start.parse().unwrap_or_default()]
    }

    fn read_record(&mut self) -> Result<Protein, IoError> {
        self.is_at_header = false;
        let header = String::from_utf8_lossy(self.lines.line());
        let header = trim(trim(&header).trim_start_matches('>'));
        let (id, description) = header.split_once(is_blank).unwrap_or((header, ""));
        if id.is_empty() {
            return Err(self.lines.error("the '>' line has no id"));
        }
        let (id, description) = (id.to_owned(), trim(description).to_owned());
        while !self.is_at_header && self.lines.advance()? {
            self.is_at_header = push_line(&mut self.builder, self.lines.line())
                .map_err(|error| self.lines.error(explain(error, self.lines.line(), &id)))?;
        }
        Ok(Protein { id, description, sequence: self.builder.finish() })
    }
}

/// Adds a line's residues, or returns `true` if it is a header.
fn push_line(builder: &mut SequenceBuilder, line: &[u8]) -> Result<bool, SequenceError> {
    match line.trim_ascii_start().first() {
        Some(b'>') => Ok(true),
        Some(b';' | b'#') => Ok(false),
        _ => match builder.push(line) {
            Err(error) if !line.is_ascii() => {
                let text = String::from_utf8_lossy(line).replace(is_blank, "");
                if text.is_ascii() || text.starts_with('>') {
                    push_line(builder, text.as_bytes())
                } else {
                    Err(error)
                }
            }
            result => result.map(|()| false),
        },
    }
}

fn explain(error: SequenceError, line: &[u8], id: &str) -> String {
    let id = excerpt(id);
    let foreign = |letter: &char| !letter.is_ascii() && !is_blank(*letter);
    match (error, String::from_utf8_lossy(line).chars().find(foreign)) {
        (SequenceError::Character(b'>'), _) => {
            format!("a '>' stands inside the sequence of {id}; a header must start a new line")
        }
        (SequenceError::Character(128..), Some(letter)) => {
            format!("in {id}, '{}' is not a residue", letter.escape_debug())
        }
        _ => format!("in {id}, {error}"),
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Protein, IoError>;

    fn next(&mut self) -> Option<Self::Item> {
        let waiting = self.read_ahead.pop_front().map(Ok);
        waiting.or_else(|| self.is_at_header.then(|| self.read_record()))
    }
}

impl iter::FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("name", &self.lines.name()).finish_non_exhaustive()
    }
}
