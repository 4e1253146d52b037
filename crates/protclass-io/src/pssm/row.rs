//! One line of a PSSM.

use protclass_seq::{ProfileRow, RESIDUE_COUNT};

use super::{COLUMN_CODES, cells};

/// The bytes of twenty four-wide cells.
const BLOCK: usize = 4 * RESIDUE_COUNT;

/// The position, the letter and the numbers of a row. The row's residue is not set.
pub(super) fn parse(line: &[u8], has_percentages: bool) -> Option<(usize, u8, ProfileRow)> {
    let (position, rest) = integer(line)?;
    let (&letter, rest) = rest.trim_ascii_start().split_first()?;
    if !letter.is_ascii_alphabetic() && letter != b'*' {
        return None;
    }
    let row = parse_aligned(rest).or_else(|| parse_any(rest, has_percentages))?;
    Some((position.try_into().ok()?, letter, row))
}

/// Reads the layout that PSI-BLAST writes today, without a branch for each number.
fn parse_aligned(text: &[u8]) -> Option<ProfileRow> {
    let (scores, rest) = text.strip_prefix(b"  ")?.split_first_chunk::<BLOCK>()?;
    let (percentages, rest) = rest.strip_prefix(b" ")?.split_first_chunk::<BLOCK>()?;
    let &[b' ', b' ', ones @ b'0'..=b'9', b'.', tenths @ b'0'..=b'9', last @ b'0'..=b'9', b' ', ..] =
        rest
    else {
        return None;
    };
    let hundredths = [ones, tenths, last].iter().fold(0, |sum, d| 10 * sum + u16::from(d - b'0'));
    let mut row = ProfileRow { information: f32::from(hundredths) / 100.0, ..Default::default() };
    let mut wrong = 0;
    let mut value = |cell| {
        let value = cells::guess(cell);
        wrong |= u32::from_ne_bytes(cell) ^ u32::from_ne_bytes(cells::text(value));
        value
    };
    let columns = scores.as_chunks().0.iter().zip(percentages.as_chunks().0);
    for (code, (&score, &percentage)) in COLUMN_CODES.into_iter().zip(columns) {
        row.scores[code] = value(score);
        row.percentages[code] = value(percentage).cast_unsigned();
    }
    (wrong == 0 && row.percentages.iter().fold(0, |all, share| all | share) < 128).then_some(row)
}

fn parse_any(mut text: &[u8], has_percentages: bool) -> Option<ProfileRow> {
    let mut row = ProfileRow::default();
    let mut next = || {
        let (value, rest) = integer(text)?;
        text = rest;
        Some(value)
    };
    for code in COLUMN_CODES {
        row.scores[code] = next()?.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
    }
    if !has_percentages {
        return text.trim_ascii().is_empty().then_some(row);
    }
    for code in COLUMN_CODES {
        row.percentages[code] = next()?.try_into().ok()?;
    }
    let mut words = str::from_utf8(text).ok()?.split_whitespace();
    let information: f32 = words.next()?.replace(',', ".").parse().ok()?;
    row.information = if information.is_finite() { information } else { 0.0 };
    (words.count() <= 1).then_some(row)
}

/// A whole number and what follows it. In narrow columns only a minus sign parts two.
fn integer(text: &[u8]) -> Option<(i32, &[u8])> {
    let text = text.trim_ascii_start();
    let (sign, text) = text.strip_prefix(b"-").map_or((1, text), |rest| (-1, rest));
    let (digits, rest) = text.split_at(text.iter().take_while(|b| b.is_ascii_digit()).count());
    let value = || digits.iter().fold(0, |sum, digit| 10 * sum + i32::from(digit - b'0'));
    ((1..=9).contains(&digits.len()) && !rest.starts_with(b".")).then(|| (sign * value(), rest))
}
