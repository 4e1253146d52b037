use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Writes tab-separated rows that no cell can break and no spreadsheet runs as a formula.
///
/// Tabs, line breaks and other control characters become spaces. A cell that starts with `=`, `+`,
/// `-`, `@` or `"` gets a `'` in front, unless it is a number or a lone sign.
///
/// ```
/// let mut table = protclass_io::TsvWriter::new(Vec::new());
/// table.cell("=1+1").cell(-0.5).end_row()?;
/// table.row(["sp|P0A917|OMPX_ECOLI", "a\tb"])?;
/// assert_eq!(table.into_inner(), b"'=1+1\t-0.5\nsp|P0A917|OMPX_ECOLI\ta b\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct TsvWriter<W> {
    output: W,
    /// The cells so far, each followed by a tab.
    row: String,
}

impl<W: Write> TsvWriter<W> {
    /// Writes to `output`, with one call for each row.
    pub fn new(output: W) -> Self {
        Self { output, row: String::new() }
    }

    /// Adds a cell to the current row.
    pub fn cell(&mut self, value: impl Display) -> &mut Self {
        push_cell(&mut self.row, &value);
        self
    }

    /// Writes the current row.
    pub fn end_row(&mut self) -> io::Result<()> {
        self.row.pop();
        self.row.push('\n');
        let result = self.output.write_all(self.row.as_bytes());
        self.row.clear();
        result
    }

    /// Adds cells to the current row, and writes it.
    pub fn row(&mut self, cells: impl IntoIterator<Item: Display>) -> io::Result<()> {
        cells.into_iter().for_each(|value| push_cell(&mut self.row, &value));
        self.end_row()
    }

    /// The output, for example to flush it.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.output
    }

    /// Returns the output, without flushing it.
    pub fn into_inner(self) -> W {
        self.output
    }
}

fn push_cell(row: &mut String, value: &dyn Display) {
    let start = row.len();
    // Writing to a string fails only if the value's `Display` does, and then the cell is short.
    let _ = write!(row, "{value}");
    let breaks = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    if row[start..].contains(breaks) {
        let text = row.split_off(start).replace(breaks, " ");
        row.push_str(&text);
    }
    let text = row[start..].trim_start();
    let is_active = match text.as_bytes() {
        [b'=' | b'@' | b'"', ..] => true,
        [b'+' | b'-', _, ..] => text.parse::<f64>().is_err(),
        _ => false,
    };
    if is_active {
        row.insert(start, '\'');
    }
    row.push('\t');
}
