//! Class labels, from FASTA headers or from a table.

mod header;
mod matching;
mod table;

use std::collections::{HashMap, HashSet};

use protclass_seq::Protein;
use unicode_normalization::UnicodeNormalization;

use crate::IoError;
use crate::error::excerpt;
use crate::rows::{is_blank, trim};
pub use header::header_field;
pub use table::LabelTable;

/// What spreadsheets and people put for a missing value. `NA` is also a protein, so it is a label.
const MISSING: [&str; 7] = ["", "-", "?", "n/a", "#n/a", "nan", "null"];

/// Where the labels of training proteins are. The default is the header field `class`.
///
/// ```
/// use protclass_io::labels::LabelSource;
/// use protclass_seq::Protein;
///
/// let protein = Protein::new("p1", "MKV".parse()?).with_description("site=Wall,Secreted;");
/// assert_eq!(LabelSource::Header("site".into()).labels(&[protein])?, [["Wall", "Secreted"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum LabelSource {
    /// The header field of this name; see [`header_field`].
    Header(String),
    /// A table that is matched by id.
    Table(LabelTable),
}

impl Default for LabelSource {
    fn default() -> Self {
        Self::Header("class".into())
    }
}

impl LabelSource {
    /// One or more labels for each protein: `A,B` is two.
    ///
    /// It is an error if a protein has none, if two labels differ only in case or spacing, or, with
    /// a table, if ids are repeated or ambiguous.
    pub fn labels(&self, proteins: &[Protein]) -> Result<Vec<Vec<String>>, IoError> {
        let (values, place) = match self {
            Self::Header(key) => (
                proteins.iter().map(|protein| header_field(protein, key)).collect(),
                format!("in the header (as in '>id {key}=LABEL;')"),
            ),
            Self::Table(table) => (table.values(proteins)?, format!("in {}", table.file)),
        };
        let labels: Vec<_> = values.into_iter().map(|value| split(value.unwrap_or(""))).collect();
        let unlabelled = proteins.iter().zip(&labels).filter(|(_, labels)| labels.is_empty());
        let ids: Vec<_> = unlabelled.map(|(protein, _)| protein.id.clone()).collect();
        if !ids.is_empty() {
            return Err(IoError::Unlabelled { place, ids, total: proteins.len() });
        }
        check_spelling(proteins, &labels)?;
        Ok(labels)
    }
}

/// The distinct labels in a cell, with one kind of space and one encoding of each accent.
fn split(value: &str) -> Vec<String> {
    let is_given = |label: &&str| !MISSING.iter().any(|word| word.eq_ignore_ascii_case(label));
    let plain = |label: &str| label.replace(char::is_whitespace, " ").nfc().collect::<String>();
    let mut seen = HashSet::new();
    let labels = value.split([',', ';', '\n']).map(trim).filter(is_given).map(plain);
    labels.filter(|label| seen.insert(label.clone())).collect()
}

/// Text without its case and spacing.
fn folded(text: &str) -> String {
    text.chars().filter(|&c| !is_blank(c) && c != '_').flat_map(char::to_lowercase).collect()
}

/// Fails if two of the proteins' labels differ only in case or spacing, or one was saved in another
/// encoding.
///
/// ```
/// let proteins = [protclass_seq::Protein::default(), Default::default()];
/// let labels = [vec!["Outer membrane".into()], vec!["OuterMembrane".into()]];
/// assert!(protclass_io::labels::check_spelling(&proteins, &labels).is_err());
/// ```
pub fn check_spelling(proteins: &[Protein], labels: &[Vec<String>]) -> Result<(), IoError> {
    let mut first_use = HashMap::new();
    for (Protein { id, .. }, labels) in proteins.iter().zip(labels) {
        for label in labels {
            if label.contains(char::REPLACEMENT_CHARACTER) {
                return Err(IoError::LabelEncoding { label: excerpt(label), id: excerpt(id) });
            }
            let &mut (first, first_id) = first_use.entry(folded(label)).or_insert((label, id));
            if first != label {
                let (labels, ids) = ([first, label], [first_id, id]);
                let [labels, ids] = [labels, ids].map(|pair| pair.map(|text| excerpt(text)));
                return Err(IoError::SimilarLabels { labels, ids });
            }
        }
    }
    Ok(())
}
