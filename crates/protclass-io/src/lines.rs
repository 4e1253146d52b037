//! The one place where files become lines of text.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::IoError;

/// The most bytes in one line of any input, or in one row of a table.
pub const MAX_LINE_LENGTH: usize = 8 << 20;

const READ_SIZE: usize = 32 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

type Input<'a> = Box<dyn Read + Send + 'a>;

/// Lines that end in LF, CRLF or CR, borrowed from one buffer.
pub(crate) struct Lines<'a> {
    input: Input<'a>,
    name: String,
    buffer: Vec<u8>,
    current: Range<usize>,
    unread: Range<usize>,
    after_carriage_return: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    pub(crate) fn open(path: &Path) -> Result<Self, IoError> {
        if path == Path::new("-") {
            return Self::new(Box::new(io::stdin()), "standard input".into());
        }
        let name = path.display().to_string();
        match File::open(path) {
            Ok(file) => Self::new(Box::new(file), name),
            Err(cause) => Err(IoError::Io { file: name, cause }),
        }
    }

    pub(crate) fn new(input: Input<'a>, name: String) -> Result<Self, IoError> {
        let bytes = decompress(input).map_err(|cause| IoError::Io { file: name.clone(), cause })?;
        Ok(Self {
            input: Box::new(DecodeReaderBytesBuilder::new().build(bytes)),
            name,
            buffer: vec![0; READ_SIZE],
            current: 0..0,
            unread: 0..0,
            after_carriage_return: false,
            number: 0,
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// An error at the current line.
    pub(crate) fn error(&self, problem: impl Into<String>) -> IoError {
        IoError::format(&self.name, self.number, problem)
    }

    /// The current line without its ending. After a line was too long, its start.
    pub(crate) fn line(&self) -> &[u8] {
        let line = &self.buffer[self.current.clone()];
        // Joined files keep their byte-order marks, and DOS tools end a file with Ctrl-Z.
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        line.strip_suffix(b"\x1a").unwrap_or(line)
    }

    /// Moves to the next line, and returns whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool, IoError> {
        let mut searched = 0;
        loop {
            if self.after_carriage_return && !self.unread.is_empty() {
                self.after_carriage_return = false;
                self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
            }
            let Range { start, end } = self.unread;
            if let Some(at) = memchr::memchr2(b'\n', b'\r', &self.buffer[start + searched..end]) {
                let ending = start + searched + at;
                self.after_carriage_return = self.buffer[ending] == b'\r';
                self.take(ending, ending + 1);
                return Ok(true);
            }
            searched = end - start;
            if searched > MAX_LINE_LENGTH {
                self.take(end, end);
                return Err(self.error(format!("the line is over {} MiB", MAX_LINE_LENGTH >> 20)));
            }
            if self.fill()? == 0 {
                if searched > 0 {
                    self.take(searched, searched);
                }
                return Ok(searched > 0);
            }
        }
    }

    fn take(&mut self, end: usize, next: usize) {
        self.current = self.unread.start..end;
        self.unread.start = next;
        self.number += 1;
    }

    /// Moves what is unread to the front, reads more after it and returns how much.
    fn fill(&mut self) -> Result<usize, IoError> {
        let kept = self.unread.len();
        if self.unread.start > 0 {
            self.buffer.copy_within(self.unread.clone(), 0);
        }
        (self.current, self.unread) = (0..0, 0..kept);
        if kept == self.buffer.len() {
            self.buffer.resize((2 * kept).min(MAX_LINE_LENGTH + 1), 0);
        }
        loop {
            let cause = match self.input.read(&mut self.buffer[kept..]) {
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(count);
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
                    io::Error::new(cause.kind(), "the compressed data is cut off")
                }
                Err(cause) => cause,
            };
            return Err(IoError::Io { file: self.name.clone(), cause });
        }
    }
}

fn decompress(mut input: Input<'_>) -> io::Result<Input<'_>> {
    // niffler reports any failure to read its five bytes, even of a folder, as a short file.
    let mut magic = Vec::new();
    if input.by_ref().take(5).read_to_end(&mut magic)? < 5 {
        return Ok(Box::new(Cursor::new(magic)));
    }
    // It also stops in silence after the first stream of a joined xz file.
    #[cfg(feature = "xz")]
    if magic == b"\xfd7zXZ" {
        let input = Cursor::new(magic).chain(input);
        return Ok(Box::new(liblzma::read::XzDecoder::new_multi_decoder(input)));
    }
    let input = Box::new(Cursor::new(magic).chain(input));
    Ok(niffler::send::get_reader(input).map_err(io::Error::other)?.0)
}

/// Says what a file is, if its first line shows that it isn't plain text.
pub(crate) fn binary_kind(line: &[u8]) -> Option<&'static str> {
    let is_binary = |byte: &u8| matches!(byte, 0..=8 | 14..=25 | 28..=31);
    if line.starts_with(b"PK\x03\x04") {
        Some("a ZIP archive or an Office document; unpack it, or save it as plain text")
    } else if line.starts_with(b"%PDF") || line.starts_with(b"{\\rtf") {
        Some("a PDF or RTF document; save it as plain text")
    } else if line.iter().any(is_binary) {
        Some("binary data, or UTF-16 without a byte-order mark; save it as UTF-8 text")
    } else {
        None
    }
}
