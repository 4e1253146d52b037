use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{UNKNOWN, code_of, letter_of};

/// The most residues that a sequence may have. The longest known proteins have under 50,000.
pub const MAX_SEQUENCE_LENGTH: usize = 200_000;

/// Why text is not a protein sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SequenceError {
    /// A byte that is no residue, gap, stop, digit or space.
    #[error("'{}' is not a residue", .0.escape_ascii())]
    Character(u8),
    /// More than [`MAX_SEQUENCE_LENGTH`] residues.
    #[error("the sequence has more than {MAX_SEQUENCE_LENGTH} residues")]
    TooLong,
}

/// A protein sequence, as residue codes from 0 to [`UNKNOWN`].
///
/// Parsing ignores case, spaces, digits, the gaps `-`, `.` and `~`, and a final `*`. An inner `*`
/// is an unknown residue; see [`code_of`] for the rare letters.
///
/// ```
/// let sequence: protclass_seq::Sequence = "1 ac-d*B*".parse()?;
/// assert_eq!(sequence.codes(), [0, 1, 2, 20, 20]);
/// assert_eq!(sequence.to_string(), "ACDXX");
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sequence(Box<[u8]>);

impl Sequence {
    /// Takes residue codes; any past [`UNKNOWN`] is unknown.
    pub fn from_codes(codes: impl IntoIterator<Item = u8>) -> Result<Self, SequenceError> {
        let codes: Box<[u8]> = codes.into_iter().map(|code| code.min(UNKNOWN)).collect();
        if codes.len() > MAX_SEQUENCE_LENGTH {
            Err(SequenceError::TooLong)
        } else {
            Ok(Self(codes))
        }
    }

    /// The residue codes.
    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    /// The number of residues.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no residues.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of residues that are not unknown.
    pub fn known_len(&self) -> usize {
        self.0.iter().filter(|&&code| code != UNKNOWN).count()
    }
}

impl AsRef<Sequence> for Sequence {
    fn as_ref(&self) -> &Sequence {
        self
    }
}

impl FromStr for Sequence {
    type Err = SequenceError;

    fn from_str(text: &str) -> Result<Self, SequenceError> {
        let mut builder = SequenceBuilder::default();
        builder.push(text.as_bytes())?;
        Ok(builder.finish())
    }
}

impl fmt::Display for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(|&code| char::from(letter_of(code))).collect::<String>())
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sequence({self})")
    }
}

impl Serialize for Sequence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Sequence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

const STOP: u8 = 0x20;
const IGNORED: u8 = 0x40;
const INVALID: u8 = 0x80;

const MEANING: [u8; 256] = {
    let mut meaning = [INVALID; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        meaning[byte as usize] = match byte {
            b'A'..=b'Z' | b'a'..=b'z' => code_of(byte),
            b'*' => STOP,
            b'0'..=b'9' | b'-' | b'.' | b'~' | b' ' | b'\t'..=b'\r' => IGNORED,
            _ => INVALID,
        };
        byte += 1;
    }
    meaning
};

/// Builds a [`Sequence`] line by line, and keeps its buffer for the next one.
///
/// ```
/// let mut builder = protclass_seq::SequenceBuilder::default();
/// builder.push(b"MKK\n")?;
/// builder.push(b"IAC*\n")?;
/// assert_eq!(builder.finish().to_string(), "MKKIAC");
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct SequenceBuilder(Vec<u8>);

impl SequenceBuilder {
    /// Appends the residues in `text`. After an error the builder is as it was.
    pub fn push(&mut self, text: &[u8]) -> Result<(), SequenceError> {
        let start = self.0.len();
        self.0.extend(text.iter().map(|&byte| MEANING[usize::from(byte)]));
        let seen = self.0[start..].iter().fold(0, |seen, code| seen | code);
        if seen >= IGNORED {
            self.0.truncate(start);
            if let Some(&byte) = text.iter().find(|&&byte| MEANING[usize::from(byte)] == INVALID) {
                return Err(SequenceError::Character(byte));
            }
            let meanings = text.iter().map(|&byte| MEANING[usize::from(byte)]);
            self.0.extend(meanings.filter(|&code| code != IGNORED));
        }
        if self.0.len() > MAX_SEQUENCE_LENGTH {
            self.0.truncate(start);
            return Err(SequenceError::TooLong);
        }
        Ok(())
    }

    /// Returns the sequence so far and starts an empty one.
    pub fn finish(&mut self) -> Sequence {
        let end = self.0.iter().rposition(|&code| code != STOP).map_or(0, |last| last + 1);
        let sequence = Sequence(self.0[..end].iter().map(|&code| code.min(UNKNOWN)).collect());
        self.0.clear();
        sequence
    }
}
