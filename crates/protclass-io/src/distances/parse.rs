//! Tells a matrix's rows from its titles and header, and reads their numbers.

use super::numbers::{DecimalMarks, number};
use super::shape::{Point, assemble};
use super::{Distances, MAX_POINTS};
use crate::IoError;
use crate::error::excerpt;
use crate::lines::Lines;
use crate::rows::{Row, Rows};

pub(super) fn parse(lines: Lines<'_>) -> Result<Distances, IoError> {
    let mut rows = Rows::new(lines)?;
    let (file, is_spaced) = (rows.name().to_owned(), rows.is_space_separated());
    let mut matrix = Matrix::default();
    while let Some(row) = rows.next_row()? {
        let line = row.line;
        matrix.push(row, is_spaced).map_err(|problem| IoError::format(&file, line, problem))?;
    }
    matrix.marks.check(&file)?;
    let (points, columns) = matrix.finish(&file)?;
    assemble(points, &columns, &file)
}

#[derive(Default)]
struct Matrix {
    /// PHYLIP's count of points, and its line.
    count: Option<(usize, u64)>,
    /// The last rows above the numbers: a header, and a triangle's first point.
    above: Vec<Row>,
    /// The first row of numbers as text, since it may be a header of numeric names.
    first_cells: Vec<String>,
    points: Vec<Point>,
    marks: DecimalMarks,
}

impl Matrix {
    fn push(&mut self, row: Row, is_spaced: bool) -> Result<(), String> {
        let cells = &row.cells;
        if self.points.is_empty() {
            if let ([cell], None) = (cells.as_slice(), self.count)
                && let Ok(count) = cell.parse()
            {
                self.count = Some((count, row.line));
                return Ok(());
            }
            let filled = cells[1..].iter().filter(|cell| !cell.is_empty());
            let numbers = filled.clone().filter(|cell| number(cell).is_some()).count();
            let is_data = self.count.is_some() || numbers > 0 && 2 * numbers >= filled.count();
            if !is_data || cells[0].is_empty() || cells[0].starts_with('#') {
                self.above.drain(..self.above.len().saturating_sub(1));
                self.above.push(row);
                return Ok(());
            }
            self.first_cells.clone_from(cells);
        } else if cells[0].starts_with('#') {
            return Ok(());
        }
        let is_phylip = is_spaced && self.count.is_some();
        let is_wrapped = is_phylip && row.is_indented && number(&cells[0]).is_some();
        let mut name_words = 0;
        if !is_wrapped || self.points.is_empty() {
            // PHYLIP's names are ten columns wide, and may have spaces.
            let is_name = |words: usize| {
                let is_word = cells.get(words).is_some_and(|cell| cell.parse::<f64>().is_err());
                is_phylip && is_word && cells[..=words].join(" ").len() <= 10
            };
            name_words = (1..).find(|&words| !is_name(words)).unwrap_or(1);
            let name = cells[..name_words].join(" ");
            self.points.push(Point { line: row.line, name, values: Vec::new() });
        }
        let count = self.points.len();
        let values = &mut self.points[count - 1].values;
        if count.max(values.len() + cells.len()) > MAX_POINTS + 1 {
            return Err(format!("the matrix has over {MAX_POINTS} points"));
        }
        values.reserve_exact(cells.len() - name_words);
        for cell in &cells[name_words..] {
            self.marks.note(row.line, cell);
            values.push(match number(cell) {
                Some(value) if value >= 0.0 => value.abs(),
                None if cell.is_empty() || cell == "-" => f64::NAN,
                _ => return Err(format!("'{}' is not a distance: a number from 0", excerpt(cell))),
            });
        }
        Ok(())
    }

    /// The points, and the names of the columns if there is a header.
    fn finish(mut self, file: &str) -> Result<(Vec<Point>, Vec<String>), IoError> {
        let Some((first, others)) = self.points.split_first() else {
            return Err(IoError::empty(file, "distance matrix"));
        };
        let names = others.iter().map(|point| &point.name);
        // A matrix without names also has the same numbers along its top and its side.
        let is_header = names.clone().eq(&self.first_cells)
            || names.eq(&self.first_cells[1..]) && number(&first.name).is_none();
        let is_square = others.iter().all(|point| point.values.len() == others.len());
        let is_rising = (1..).zip(&self.points).all(|(length, point)| point.values.len() == length);
        let lacks_diagonal = self.points.iter().any(|point| point.values.last() != Some(&0.0));
        if self.count.is_none() && !others.is_empty() && is_square && is_header {
            self.points.remove(0);
            self.above.clear();
        } else if is_rising && (lacks_diagonal || first.values[0] != 0.0) {
            // The first point of a lower triangle has no numbers, so it passed for a title.
            if let Some(mut row) = self.above.pop_if(|row| row.cells.len() == 1) {
                let point = Point { line: row.line, name: row.cells.remove(0), values: vec![] };
                self.points.insert(0, point);
            }
        }
        let size = self.points.len();
        let mut columns = self.above.pop().map_or(Vec::new(), |row| row.cells);
        let lacks_names = |point: &Point| {
            point.values.len() + 1 == size && number(&point.name).is_some_and(|value| value >= 0.0)
        };
        if self.points.iter().all(lacks_names) {
            if columns.len() != size {
                columns = (1..=size).map(|position| position.to_string()).collect();
            }
            for (point, name) in self.points.iter_mut().zip(&columns) {
                point.values.splice(..0, number(&point.name));
                point.name.clone_from(name);
            }
        }
        let has_corner = |corner: &String| {
            corner.is_empty()
                || columns.get(1) == Some(&self.points[0].name)
                    && !self.points.iter().any(|point| point.name == *corner)
        };
        if columns.len() == size + 1 || columns.first().is_some_and(has_corner) {
            columns.remove(0);
        }
        match self.count {
            Some((count, line)) if count != size => Err(IoError::format(
                file,
                line,
                format!("{count} points are announced, but {size} follow"),
            )),
            _ => Ok((self.points, columns)),
        }
    }
}
