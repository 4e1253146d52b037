//! Rows of cells from text that is separated by tabs, semicolons, commas or spaces.

use std::collections::VecDeque;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::lines::{Lines, binary_kind};
use crate::{IoError, MAX_LINE_LENGTH};

const SAMPLE_LINES: usize = 100;
const SAMPLE_BYTES: usize = 1 << 20;

/// A row with at least one cell that has text. Cells are trimmed, and empty last ones dropped.
#[derive(Debug, Clone)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(crate) is_indented: bool,
    pub(crate) cells: Vec<String>,
}

pub(crate) struct Rows<'a> {
    lines: Lines<'a>,
    sample: VecDeque<(u64, Vec<u8>)>,
    /// `None` where spaces separate the cells.
    parser: Option<csv_core::Reader>,
    cell: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(mut lines: Lines<'a>) -> Result<Self, IoError> {
        let (mut sample, mut size) = (VecDeque::new(), 0);
        while sample.len() < SAMPLE_LINES && size < SAMPLE_BYTES && lines.advance()? {
            let line = lines.line();
            if let Some(kind) = binary_kind(line).filter(|_| sample.is_empty()) {
                return Err(lines.error(format!("this looks like {kind}")));
            }
            if !line.trim_ascii().is_empty() {
                size += line.len();
                sample.push_back((lines.number(), line.to_vec()));
            }
        }
        let parser = delimiter(&sample).map(|byte| ReaderBuilder::new().delimiter(byte).build());
        Ok(Self { lines, sample, parser, cell: vec![0; MAX_LINE_LENGTH] })
    }

    pub(crate) fn name(&self) -> &str {
        self.lines.name()
    }

    pub(crate) fn is_space_separated(&self) -> bool {
        self.parser.is_none()
    }

    pub(crate) fn next_row(&mut self) -> Result<Option<Row>, IoError> {
        while let Some((line, text)) = self.next_line()? {
            let is_indented = text.first().is_some_and(u8::is_ascii_whitespace);
            let mut cells = self.split(line, text)?;
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !cells.is_empty() {
                return Ok(Some(Row { line, is_indented, cells }));
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<(u64, Vec<u8>)>, IoError> {
        if let Some(line) = self.sample.pop_front() {
            return Ok(Some(line));
        }
        Ok(self.lines.advance()?.then(|| (self.lines.number(), self.lines.line().to_vec())))
    }

    /// Splits a line, and takes in the next ones while a quoted cell is open.
    fn split(&mut self, line: u64, mut text: Vec<u8>) -> Result<Vec<String>, IoError> {
        let (mut cells, mut filled, mut size) = (Vec::new(), 0, 0);
        loop {
            let Some(parser) = self.parser.as_mut().filter(|_| size > 0 || !text.is_empty()) else {
                return Ok(String::from_utf8_lossy(&text).split_whitespace().map(clean).collect());
            };
            text.push(b'\n');
            size += text.len();
            let mut rest = text.as_slice();
            while !rest.is_empty() && size <= MAX_LINE_LENGTH {
                let (result, read, written) = parser.read_field(rest, &mut self.cell[filled..]);
                (rest, filled) = (&rest[read..], filled + written);
                if let ReadFieldResult::Field { record_end } = result {
                    cells.push(clean(&String::from_utf8_lossy(&self.cell[..filled])));
                    filled = 0;
                    if record_end {
                        return Ok(cells);
                    }
                }
            }
            match self.next_line()? {
                Some((_, next)) if size <= MAX_LINE_LENGTH => text = next,
                _ => return Err(IoError::format(self.name(), line, "a quote is never closed")),
            }
        }
    }
}

/// The delimiter that most lines have, if half do. A tab wins a tie, and a semicolon beats a comma.
fn delimiter(sample: &VecDeque<(u64, Vec<u8>)>) -> Option<u8> {
    let lines = || sample.iter().map(|(_, line)| line).filter(|line| !line.starts_with(b"#"));
    let has = |line: &[u8], delimiter| {
        line.split(|&byte| byte == b'"').step_by(2).any(|bare| bare.contains(&delimiter))
    };
    let counts = b",;\t".map(|byte| (lines().filter(|line| has(line, byte)).count(), byte));
    let (count, byte) = counts.into_iter().max_by_key(|&(count, _)| count)?;
    (2 * count >= lines().count()).then_some(byte)
}

fn clean(cell: &str) -> String {
    trim(unquote(trim(cell))).to_owned()
}

/// Trims spaces, and the invisible characters that come with pasted or padded text.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|letter| is_blank(letter) || letter == '\0')
}

pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

fn unquote(text: &str) -> &str {
    let inside = |&(open, close): &(char, char)| text.strip_prefix(open)?.strip_suffix(close);
    QUOTES.iter().find_map(inside).unwrap_or(text)
}
