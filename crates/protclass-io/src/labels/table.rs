use std::io::Read;
use std::path::Path;

use super::folded;
use crate::IoError;
use crate::error::{excerpt, first_few};
use crate::lines::Lines;
use crate::rows::{Row, Rows, is_blank, trim};

/// Column names, folded, with the likeliest first.
#[rustfmt::skip]
const ID_COLUMNS: [&str; 11] = [
    "id", "proteinid", "seqid", "sequenceid", "identifier", "accession", "entry", "locustag",
    "protein", "name", "gene",
];
#[rustfmt::skip]
const LABEL_COLUMNS: [&str; 8] = [
    "class", "label", "classes", "labels", "location", "localization", "localisation", "category",
];
/// How far down a header row may stand, below titles and notes.
const HEADER_SEARCH_ROWS: usize = 30;

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub(super) line: u64,
    pub(super) id: String,
    pub(super) value: String,
}

/// Labels by id, from a table that is separated by tabs, semicolons, commas or spaces.
///
/// Two columns are the id and the label, with or without a header. A wider table needs a header
/// that names its label column, such as `class` or `label`.
///
/// ```
/// use protclass_io::labels::{LabelSource, LabelTable};
/// use protclass_seq::Protein;
///
/// let table = LabelTable::from_reader("P0A917,OuterMembrane".as_bytes(), "example", None)?;
/// let protein = Protein::new("sp|P0A917|OMPX_ECOLI", "MKKIA".parse()?);
/// assert_eq!(LabelSource::Table(table).labels(&[protein])?, [["OuterMembrane"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct LabelTable {
    pub(super) file: String,
    pub(super) entries: Vec<Entry>,
}

impl LabelTable {
    /// Reads a table, and finds its label column.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, IoError> {
        Self::parse(Lines::open(path.as_ref())?, None)
    }

    /// Reads a table, with the labels in the column of this name.
    pub fn read_column(path: impl AsRef<Path>, column: &str) -> Result<Self, IoError> {
        Self::parse(Lines::open(path.as_ref())?, Some(column))
    }

    /// Reads from any source, which errors call `name`.
    pub fn from_reader(
        input: impl Read + Send,
        name: impl Into<String>,
        column: Option<&str>,
    ) -> Result<Self, IoError> {
        Self::parse(Lines::new(Box::new(input), name.into())?, column)
    }

    fn parse(lines: Lines<'_>, column: Option<&str>) -> Result<Self, IoError> {
        let mut rows = Rows::new(lines)?;
        let file = rows.name().to_owned();
        let is_spaced = rows.is_space_separated();
        let mut rest = std::iter::from_fn(|| rows.next_row().transpose());
        let mut top: Vec<_> = rest.by_ref().take(HEADER_SEARCH_ROWS).collect::<Result<_, _>>()?;
        let layout = Layout::find(&mut top, column, &file)?;
        let mut entries = Vec::new();
        for row in top.into_iter().map(Ok).chain(rest) {
            entries.extend(layout.entry(row?, is_spaced, &file)?);
        }
        if entries.is_empty() {
            return Err(IoError::empty(&file, "rows with an id and a label"));
        }
        Ok(Self { file, entries })
    }
}

struct Layout {
    id: usize,
    label: usize,
    width: usize,
}

impl Layout {
    /// Finds the columns, and drops the header and what is above it. A header with other names
    /// stays as a row that matches no protein.
    fn find(top: &mut Vec<Row>, column: Option<&str>, file: &str) -> Result<Self, IoError> {
        let wanted = column.map(folded);
        let label_names = wanted.as_deref().map_or(LABEL_COLUMNS.to_vec(), |name| vec![name]);
        let header = top.iter().enumerate().find_map(|(at, row)| {
            let names: Vec<_> =
                row.cells.iter().map(|c| folded(c.trim_start_matches('#'))).collect();
            let find = |known: &[&str], except| {
                let columns = || (0..names.len()).filter(|&column| Some(column) != except);
                known.iter().find_map(|name| columns().find(|&column| names[column] == *name))
            };
            let label = find(&label_names, None)?;
            let id = match find(&ID_COLUMNS, Some(label)) {
                Some(id) => id,
                // Further down, a lone 'class' may be a label or part of a note.
                None if label > 0 && (at == 0 || top[at - 1].cells.len() < names.len()) => 0,
                None => return None,
            };
            // R's write.table leaves the row names out of the header.
            let below = &top[at + 1..];
            let is_shifted = |row: &Row| row.cells.len() == names.len() + 1;
            let shift = usize::from(
                below.iter().all(is_shifted)
                    && below.first().is_some_and(|row| row.cells[0] == "1"),
            );
            Some((at, Self { id: id + shift, label: label + shift, width: names.len() + shift }))
        });
        match (header, column, top.iter().rev().max_by_key(|row| row.cells.len())) {
            (Some((at, layout)), ..) => {
                top.drain(..=at);
                Ok(layout)
            }
            (None, Some(column), Some(widest)) => {
                let problem = format!("no column is '{column}': {}", first_few(&widest.cells));
                Err(IoError::format(file, widest.line, problem))
            }
            _ => Ok(Self { id: 0, label: 1, width: 2 }),
        }
    }

    fn entry(&self, row: Row, is_spaced: bool, file: &str) -> Result<Option<Entry>, IoError> {
        let Row { line, mut cells, .. } = row;
        if cells[0].starts_with('#') {
            return Ok(None);
        }
        if cells.len() > self.width {
            if !is_spaced || self.label + 1 != self.width {
                let problem = format!(
                    "{} cells where {} are expected ({}); name the label column 'class' in a \
                     header row, and quote two labels as \"A,B\"",
                    cells.len(),
                    self.width,
                    first_few(&cells)
                );
                return Err(IoError::format(file, line, problem));
            }
            if cells[self.width..].iter().any(|cell| cell.parse::<f64>().is_ok()) {
                let problem = format!(
                    "'{}' is ambiguous; put tabs between the columns",
                    excerpt(&cells.join(" "))
                );
                return Err(IoError::format(file, line, problem));
            }
            cells[self.label] = cells[self.label..].join(" ");
        }
        let (Some(id), Some(value)) = (cells.get(self.id), cells.get(self.label)) else {
            return Ok(None);
        };
        // The cell may be a whole FASTA header, or be marked as text for a spreadsheet.
        let id = trim(id.trim_start_matches(['>', '\''])).split(is_blank).next().unwrap_or("");
        Ok((!id.is_empty() && !value.is_empty()).then(|| Entry {
            line,
            id: id.into(),
            value: value.clone(),
        }))
    }
}
