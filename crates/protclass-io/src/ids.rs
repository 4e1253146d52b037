//! Ids as keys and as file names.

use std::collections::HashSet;

use protclass_seq::Protein;

use crate::IoError;
use crate::labels::header_field;

/// File systems allow 255 bytes, and an extension and a temporary suffix must still fit.
const LONGEST_STEM: usize = 200;

/// The database tags of NCBI's FASTA ids that are followed by names of the sequence.
const DATABASE_TAGS: [&str; 11] =
    ["sp", "tr", "ref", "gb", "emb", "dbj", "gi", "lcl", "pir", "prf", "gnl"];

/// Fails with the first id that two proteins share.
///
/// ```
/// let protein = protclass_seq::Protein::new("orf1", Default::default());
/// assert!(protclass_io::check_unique_ids(&[protein.clone(), protein]).is_err());
/// ```
pub fn check_unique_ids(proteins: &[Protein]) -> Result<(), IoError> {
    let mut seen = HashSet::with_capacity(proteins.len());
    match proteins.iter().find(|protein| !seen.insert(&protein.id)) {
        Some(protein) => Err(IoError::DuplicateId { id: protein.id.clone() }),
        None => Ok(()),
    }
}

/// The other names that a protein goes by: the parts of a UniProt or NCBI id, the header's
/// `protein_id`, `locus_tag` and `ID`, and an accession without its version.
///
/// ```
/// let protein = protclass_seq::Protein::new("sp|P0A917|OMPX_ECOLI", Default::default());
/// assert_eq!(protclass_io::id_aliases(&protein), ["P0A917", "OMPX_ECOLI"]);
/// ```
pub fn id_aliases(protein: &Protein) -> Vec<&str> {
    let mut aliases = aliases_of(&protein.id);
    for name in
        ["protein_id", "locus_tag", "ID"].iter().filter_map(|key| header_field(protein, key))
    {
        aliases.push(name);
        aliases.extend(without_version(name));
    }
    aliases
}

pub(crate) fn aliases_of(id: &str) -> Vec<&str> {
    let mut names: Vec<_> = match id.split_once('|') {
        Some((tag, rest)) if DATABASE_TAGS.contains(&tag) => {
            let parts = rest.split('|').skip(usize::from(tag == "gnl"));
            parts.filter(|part| !part.is_empty() && !DATABASE_TAGS.contains(part)).collect()
        }
        _ => return without_version(id).into_iter().collect(),
    };
    names.extend(names.clone().into_iter().filter_map(without_version));
    names
}

/// `NP_414542` of `NP_414542.1`. Only capitals and five or more digits make an accession.
fn without_version(name: &str) -> Option<&str> {
    let (accession, version) = name.rsplit_once('.')?;
    let number = accession.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_');
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_accession = (5..accession.len()).contains(&number.len()) && is_number(number);
    (is_accession && is_number(version)).then_some(accession)
}

/// A file name for an id, without an extension, that is safe on every system and that no other id
/// gets. Ids that differ only in case still meet where the file system ignores case.
///
/// Letters, digits, `_` and inner `.` and `-` stay; other bytes become `%XX`. A name of over 200
/// bytes is cut, and ends in `~` and a hash of the id.
///
/// ```
/// use protclass_io::file_stem;
///
/// assert_eq!(file_stem("NP_414542.1"), "NP_414542.1");
/// assert_eq!(file_stem("../a|b"), "%2E.%2Fa%7Cb");
/// ```
pub fn file_stem(id: &str) -> String {
    let mut stem = String::new();
    for (at, byte) in id.bytes().enumerate() {
        let is_plain = match byte {
            b'.' => at > 0 && at + 1 < id.len(),
            b'-' => at > 0,
            _ if at == 0 && is_windows_device(id) => false,
            _ => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        if is_plain { stem.push(char::from(byte)) } else { stem += &format!("%{byte:02X}") }
    }
    if stem.is_empty() || stem.len() > LONGEST_STEM {
        stem.truncate(LONGEST_STEM - 33);
        stem = format!("{stem}~{}", &blake3::hash(id.as_bytes()).to_hex()[..32]);
    }
    stem
}

fn is_windows_device(id: &str) -> bool {
    let name = id.split('.').next().unwrap_or(id).to_ascii_uppercase();
    matches!(
        name.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}
