use std::sync::Arc;

/// The bits of a [`Count`] that hold its value. The others hold its column.
const VALUE_BITS: u32 = 14;
const MAX_VALUE: u32 = (1 << VALUE_BITS) - 1;

/// One stored value of a row of [`Counts`], in four bytes.
///
/// ```
/// let counts = protclass_math::Counts::from_rows(9, [[(7, 2)]])?;
/// assert_eq!((counts.row(0)[0].column(), counts.row(0)[0].value()), (7, 2));
/// # Ok::<(), protclass_math::CountsError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count(u32);

impl Count {
    /// The column.
    #[inline(always)]
    pub fn column(self) -> usize {
        (self.0 >> VALUE_BITS) as usize
    }

    /// The value, from 1 to 16,383.
    #[inline(always)]
    pub fn value(self) -> u16 {
        (self.0 & MAX_VALUE) as u16
    }
}

/// Why values don't make a table of [`Counts`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountsError {
    /// More than [`Counts::MAX_COLUMNS`] columns.
    #[error("counts have at most {max} columns, not {0}", max = Counts::MAX_COLUMNS)]
    Width(usize),
    /// A column past the last.
    #[error("column {0} is past the end of the counts")]
    Column(usize),
    /// A row whose sum is over [`Counts::MAX_ROW_SUM`].
    #[error("a row of counts sums to at most {max}, not {0}", max = Counts::MAX_ROW_SUM)]
    RowSum(u64),
}

/// A sparse table of counts. Clones and selections share its values.
///
/// ```
/// let counts = protclass_math::Counts::from_rows(3, [vec![(2, 1), (0, 3), (2, 3)], vec![]])?;
/// assert_eq!(counts.dense_row(0), [3, 0, 4]);
/// assert_eq!(counts.squared_norm(0), 25);
/// # Ok::<(), protclass_math::CountsError>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Counts {
    ncols: usize,
    blocks: Vec<Arc<Vec<Count>>>,
    rows: Arc<Vec<Span>>,
}

#[derive(Debug, Clone, Copy)]
struct Span {
    block: u32,
    len: u32,
    start: usize,
    squared_norm: u64,
}

impl Counts {
    /// The most columns that a table may have.
    pub const MAX_COLUMNS: usize = 1 << (32 - VALUE_BITS);
    /// The largest sum of a row. Values are then exact in an `f32`, and dot products in an `f64`.
    pub const MAX_ROW_SUM: u64 = 1 << 24;

    /// Takes each row as `(column, value)` pairs, which add up where a column repeats.
    pub fn from_rows(
        ncols: usize,
        rows: impl IntoIterator<Item = impl AsRef<[(u32, u32)]>>,
    ) -> Result<Self, CountsError> {
        let mut builder = CountsBuilder::new(ncols)?;
        for row in rows {
            builder.push(row.as_ref().iter().copied())?;
        }
        Ok(builder.finish())
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.rows.len()
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// The non-zero values of a row, in no set order. A value too large for one [`Count`] is the
    /// sum of several. Like slice indexing, this panics past the end.
    #[inline]
    pub fn row(&self, row: usize) -> &[Count] {
        let span = &self.rows[row];
        &self.blocks[span.block as usize][span.start..][..span.len as usize]
    }

    /// A row with its zeros. Like slice indexing, this panics past the end.
    pub fn dense_row(&self, row: usize) -> Vec<u32> {
        let mut values = vec![0; self.ncols];
        self.row(row).iter().for_each(|count| values[count.column()] += u32::from(count.value()));
        values
    }

    /// The sum of a row's squares. Like slice indexing, this panics past the end.
    #[inline]
    pub fn squared_norm(&self, row: usize) -> u64 {
        self.rows[row].squared_norm
    }

    /// The given rows. Like slice indexing, this panics past the end.
    pub fn select(&self, rows: &[usize]) -> Self {
        Self { rows: Arc::new(rows.iter().map(|&row| self.rows[row]).collect()), ..self.clone() }
    }

    /// Adds the rows of `other` at the end. The table becomes as wide as the wider of the two.
    pub fn append(&mut self, other: &Self) {
        let first = self.blocks.len() as u32;
        let moved = other.rows.iter().map(|&span| Span { block: first + span.block, ..span });
        Arc::make_mut(&mut self.rows).extend(moved);
        self.blocks.extend_from_slice(&other.blocks);
        self.ncols = self.ncols.max(other.ncols);
    }

    /// Whether one table is a clone of the other, so that work on one serves both.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.rows, &other.rows)
    }
}

/// Builds [`Counts`] row by row.
///
/// ```
/// let mut builder = protclass_math::CountsBuilder::new(4)?;
/// builder.push([3, 1, 3].into_iter().map(|word| (word, 1)))?;
/// assert_eq!(builder.finish().dense_row(0), [0, 1, 0, 2]);
/// # Ok::<(), protclass_math::CountsError>(())
/// ```
#[derive(Debug, Clone)]
pub struct CountsBuilder {
    /// All zero between rows.
    tally: Vec<u32>,
    /// The columns that the row has used, and one spare place.
    used: Vec<u32>,
    values: Vec<Count>,
    rows: Vec<Span>,
}

impl CountsBuilder {
    /// Starts a table of `ncols` columns.
    pub fn new(ncols: usize) -> Result<Self, CountsError> {
        if ncols > Counts::MAX_COLUMNS {
            return Err(CountsError::Width(ncols));
        }
        Ok(Self { tally: vec![0; ncols], used: vec![0; ncols + 1], values: vec![], rows: vec![] })
    }

    /// Adds a row of `(column, value)` pairs, which add up where a column repeats, and returns it
    /// as stored. After an error the builder is as it was.
    #[inline]
    pub fn push(
        &mut self,
        pairs: impl Iterator<Item = (u32, u32)>,
    ) -> Result<&[Count], CountsError> {
        let (tally, used) = (&mut self.tally[..], &mut self.used[..]);
        let (mut len, mut sum) = (0, 0);
        for (column, value) in pairs {
            sum += u64::from(value);
            let total = match tally.get_mut(column as usize) {
                Some(total) if sum <= Counts::MAX_ROW_SUM => total,
                Some(_) => return self.refuse(CountsError::RowSum(sum)),
                None => return self.refuse(CountsError::Column(column as usize)),
            };
            // No branch here: whether a column is new can't be predicted.
            let before = *total;
            *total = before + value;
            used[len] = column;
            len += usize::from((before == 0) & (value != 0));
        }
        Ok(self.store(len, sum))
    }

    #[cold]
    fn refuse(&mut self, error: CountsError) -> Result<&[Count], CountsError> {
        self.tally.fill(0);
        Err(error)
    }

    fn store(&mut self, len: usize, sum: u64) -> &[Count] {
        let (start, mut squared_norm) = (self.values.len(), 0);
        let tally = &mut self.tally[..];
        let mut take = |column: u32| {
            let total = std::mem::take(&mut tally[column as usize]);
            squared_norm += u64::from(total).pow(2);
            total
        };
        let count = |column: u32, value: u32| Count(column << VALUE_BITS | value);
        if sum <= u64::from(MAX_VALUE) {
            self.values.extend(self.used[..len].iter().map(|&column| count(column, take(column))));
        } else {
            for &column in &self.used[..len] {
                let parts = (1..=take(column)).rev().step_by(MAX_VALUE as usize);
                self.values.extend(parts.map(|left| count(column, left.min(MAX_VALUE))));
            }
        }
        let len = (self.values.len() - start) as u32;
        self.rows.push(Span { block: 0, len, start, squared_norm });
        &self.values[start..]
    }

    /// Returns the rows so far and starts an empty table.
    pub fn finish(&mut self) -> Counts {
        let blocks = vec![Arc::new(self.values.clone())];
        self.values.clear();
        Counts { ncols: self.tally.len(), blocks, rows: Arc::new(std::mem::take(&mut self.rows)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_values_survive_selection_and_appending() {
        let mut counts = Counts::from_rows(2, [[(1, 200_000), (0, 16_383)]]).unwrap();
        counts.append(&Counts::from_rows(2, [[(0, 0), (1, 5)]]).unwrap());
        let counts = counts.select(&[1, 0]);
        assert_eq!([counts.dense_row(0), counts.dense_row(1)], [[0, 5], [16_383, 200_000]]);
        assert_eq!(counts.squared_norm(1), 200_000_u64.pow(2) + 16_383_u64.pow(2));
    }

    #[test]
    fn a_refused_row_leaves_no_trace() {
        let mut builder = CountsBuilder::new(2).unwrap();
        assert_eq!(builder.push([(0, 1), (2, 1)].into_iter()), Err(CountsError::Column(2)));
        assert!(builder.push([(0, 1), (0, u32::MAX)].into_iter()).is_err());
        builder.push([(0, 2)].into_iter()).unwrap();
        assert_eq!(builder.finish().dense_row(0), [2, 0]);
    }
}
