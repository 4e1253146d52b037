//! Numbers with a decimal point or a decimal comma.

use crate::IoError;
use crate::error::excerpt;

pub(super) fn number(cell: &str) -> Option<f64> {
    let value = cell.parse().or_else(|_| cell.replace(',', ".").parse());
    value.ok().filter(|value: &f64| value.is_finite())
}

/// Watches a file's numbers, since `1,234` alone could mean either of two.
#[derive(Debug, Default)]
pub(super) struct DecimalMarks {
    has_point: bool,
    has_decimal_comma: bool,
    first_doubtful: Option<(u64, String)>,
}

impl DecimalMarks {
    pub(super) fn note(&mut self, line: u64, cell: &str) {
        let Some((whole, fraction)) = cell.split_once(',') else {
            self.has_point = self.has_point || cell.contains('.');
            return;
        };
        if whole.starts_with('0') || whole.len() > 3 || fraction.len() != 3 {
            self.has_decimal_comma = true;
        } else if self.first_doubtful.is_none() {
            self.first_doubtful = Some((line, excerpt(cell)));
        }
    }

    pub(super) fn check(&self, file: &str) -> Result<(), IoError> {
        match &self.first_doubtful {
            Some((line, cell)) if self.has_point || !self.has_decimal_comma => {
                let problem = format!(
                    "the comma in '{cell}' may mark decimals or thousands; \
                     write numbers with a decimal point and no grouping"
                );
                Err(IoError::format(file, *line, problem))
            }
            _ => Ok(()),
        }
    }
}
