use std::io::Read;
use std::path::Path;

use protclass_seq::{
    BLOSUM62, MAX_SEQUENCE_LENGTH, Profile, ProfileRow, Sequence, UNKNOWN, code_of, letter_of,
};

use super::{COLUMNS, row};
use crate::IoError;
use crate::lines::{Lines, binary_kind};

/// Reads a PSSM. Without its closing table of K and lambda, it counts as cut off.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("rplW.pssm");
/// let profile = protclass_seq::Profile::from_sequence(&"MIREE".parse()?);
/// protclass_io::pssm::write(&mut std::fs::File::create(&path)?, &profile)?;
/// assert_eq!(protclass_io::pssm::read(&path)?, profile);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(path: impl AsRef<Path>) -> Result<Profile, IoError> {
    parse(Lines::open(path.as_ref())?, None)
}

/// Reads the PSSM of a sequence, and fails if it has other residues. An unknown one fits any.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("rplW.pssm");
/// let profile = protclass_seq::Profile::from_sequence(&"MIREE".parse()?);
/// protclass_io::pssm::write(&mut std::fs::File::create(&path)?, &profile)?;
/// assert!(protclass_io::pssm::read_for(&path, &"MIKEE".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_for(path: impl AsRef<Path>, sequence: &Sequence) -> Result<Profile, IoError> {
    parse(Lines::open(path.as_ref())?, Some(sequence.codes()))
}

/// Reads a PSSM as [`read`] does from any source, which errors call `name`.
///
/// ```
/// let error = protclass_io::pssm::from_reader(">rplW\nMIREE\n".as_bytes(), "example");
/// assert!(error.unwrap_err().to_string().starts_with("example"));
/// ```
pub fn from_reader(input: impl Read + Send, name: impl Into<String>) -> Result<Profile, IoError> {
    parse(Lines::new(Box::new(input), name.into())?, None)
}

fn parse(mut lines: Lines<'_>, expected: Option<&[u8]>) -> Result<Profile, IoError> {
    let has_percentages = read_header(&mut lines)?;
    let mut rows = Vec::with_capacity(expected.map_or(0, <[u8]>::len));
    let (mut length, mut has_footer) = (0, false);
    while !has_footer && lines.advance()? {
        let line = lines.line().trim_ascii();
        has_footer = line.starts_with(b"K") && line.ends_with(b"Lambda");
        if has_footer || line.is_empty() || line.starts_with(b"#") {
            continue;
        }
        let (position, letter, mut row) = row::parse(line, has_percentages)
            .ok_or_else(|| lines.error("the row is cut off or is not a row of a PSSM"))?;
        if position != rows.len() + 1 {
            return Err(lines.error(format!("row {position} stands for row {}", rows.len() + 1)));
        } else if position > MAX_SEQUENCE_LENGTH {
            return Err(lines.error(format!("the PSSM has over {MAX_SEQUENCE_LENGTH} rows")));
        }
        row.residue = code_of(letter);
        if letter == b'*' {
            let scores = BLOSUM62[usize::from(UNKNOWN)];
            row = ProfileRow { residue: UNKNOWN, scores, ..Default::default() };
        } else {
            length = position;
        }
        if let Some(&residue) = expected.and_then(|codes| codes.get(rows.len())) {
            if residue != row.residue && residue != UNKNOWN && row.residue != UNKNOWN {
                let [found, wanted] = [letter, letter_of(residue)].map(char::from);
                return Err(lines.error(format!(
                    "residue {position} is {found} in the PSSM but {wanted} in the sequence; \
                     the PSSM was made for another protein"
                )));
            }
            row.residue = residue;
        }
        rows.push(row);
    }
    rows.truncate(length);
    match expected.map(<[u8]>::len) {
        Some(wanted) if wanted != length => Err(lines
            .error(format!("the PSSM has {length} rows but the sequence has {wanted} residues"))),
        None if !has_footer => Err(lines.error("the PSSM is cut off before K and lambda")),
        _ => Ok(Profile::new(rows)),
    }
}

/// Moves past the line that names the columns, and returns whether it names percentages too.
fn read_header(lines: &mut Lines<'_>) -> Result<bool, IoError> {
    while lines.advance()? {
        let line = lines.line().trim_ascii();
        let letters: Vec<_> = line.iter().copied().filter(u8::is_ascii_graphic).collect();
        let letters = letters.to_ascii_uppercase();
        let problem = match letters.strip_prefix(&COLUMNS) {
            Some([]) => return Ok(false),
            Some(rest) if rest == COLUMNS => return Ok(true),
            _ if letters.starts_with(b"QUERYPROFILE") || letters.starts_with(b"POSCNS") => {
                "this is MMseqs2's layout, with other columns and consensus letters; \
                 export an A3M alignment instead (mmseqs result2msa --msa-format-mode 6)"
            }
            _ if letters.starts_with(b"PSSMWITHPARAMETERS") => {
                "this is a PSI-BLAST checkpoint (-out_pssm); make the file with -out_ascii_pssm"
            }
            _ if line.starts_with(b">") => "this looks like FASTA or A3M, not a PSSM",
            _ if row::parse(line, true).is_some() => {
                "the line 'A R N D ...' that names PSI-BLAST's columns is missing above this row"
            }
            _ => match binary_kind(line) {
                Some(kind) => &format!("this is not an ASCII PSSM: it looks like {kind}"),
                None => continue,
            },
        };
        return Err(lines.error(problem));
    }
    Err(IoError::empty(lines.name(), "PSSM in PSI-BLAST's ASCII layout"))
}
