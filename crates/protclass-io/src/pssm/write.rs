use std::io::{self, Write};

use protclass_seq::{Profile, letter_of};

use super::{COLUMN_CODES, COLUMNS, cells};

const TITLE: &str = "\nLast position-specific scoring matrix computed, weighted observed \
    percentages rounded down, information per position, and relative weight of gapless real \
    matches to pseudocounts\n";

const FOOTER: &str = "
                      K         Lambda
Standard Ungapped    0.1340     0.3176
Standard Gapped      0.0410     0.2670
PSI Ungapped         0.1340     0.3176
PSI Gapped           0.0410     0.2670
";

/// Writes a profile in PSI-BLAST's layout, with the information of each position.
///
/// A profile has no relative weights or statistics of its own. For the programs that expect them,
/// the last column is 0.00, and K and lambda are those of BLOSUM62.
///
/// ```
/// let mut text = Vec::new();
/// protclass_io::pssm::write(&mut text, &protclass_seq::Profile::from_sequence(&"W".parse()?))?;
/// assert!(String::from_utf8(text)?.contains("    1 W    -3  -3  -4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(output: &mut dyn Write, profile: &Profile) -> io::Result<()> {
    let mut text = Vec::with_capacity(190 * (profile.len() + 4));
    write!(text, "{TITLE}{:9}", "")?;
    text.extend(COLUMNS.repeat(2).into_iter().flat_map(|letter| [b' ', b' ', b' ', letter]));
    text.push(b'\n');
    for (position, row) in (1..).zip(profile.rows()) {
        write!(text, "{position:5} {}  ", char::from(letter_of(row.residue)))?;
        text.extend(COLUMN_CODES.map(|code| cells::text(row.scores[code])).as_flattened());
        text.push(b' ');
        let percentage = |code: usize| cells::text(row.percentages[code].min(100).cast_signed());
        text.extend(COLUMN_CODES.map(percentage).as_flattened());
        let hundredths = (row.information * 100.0).round() as u32;
        writeln!(text, "  {}.{:02} 0.00", hundredths / 100, hundredths % 100)?;
    }
    text.extend(FOOTER.as_bytes());
    output.write_all(&text)
}
