use std::sync::OnceLock;

use protclass_math::{Count, Counts};

use super::tile::CHUNK;

/// Up to this width a row has too few equal values for groups to pay.
const NARROW: usize = 64;
/// The columns in a [`Group`].
pub(super) const GROUP: usize = 4;

/// Columns of a row that hold the same value, so that one multiplication serves them all. Spare
/// places name the column past the last, which is zero in every tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Group {
    pub(super) columns: [u32; GROUP],
    /// The value in both halves, since a 32-bit broadcast costs no more than a load.
    pub(super) value_twice: u32,
}

/// Rows of counts as references. Each chunk is copied on first use, in the order and the form that
/// tiles read it in.
#[derive(Debug, Clone)]
pub(super) struct CountRows {
    pub(super) counts: Counts,
    chunks: Vec<OnceLock<Chunk>>,
}

/// The groups of wide rows, or the plain values of narrow ones.
#[derive(Debug, Clone, Default)]
pub(super) struct Chunk {
    groups: Vec<Group>,
    plain: Vec<Count>,
    starts: Vec<usize>,
}

impl CountRows {
    pub(super) fn new(counts: Counts) -> Self {
        Self { chunks: vec![OnceLock::new(); counts.nrows().div_ceil(CHUNK)], counts }
    }

    pub(super) fn is_grouped(&self) -> bool {
        self.counts.ncols() > NARROW
    }

    /// The values of a row.
    #[inline(always)]
    pub(super) fn plain(&self, row: usize) -> &[Count] {
        if self.is_grouped() {
            return self.counts.row(row);
        }
        let chunk = self.chunk(row / CHUNK);
        &chunk.plain[chunk.starts[row % CHUNK]..chunk.starts[row % CHUNK + 1]]
    }

    /// The groups of a row, if rows [are grouped](Self::is_grouped).
    #[inline(always)]
    pub(super) fn groups(&self, row: usize) -> &[Group] {
        let chunk = self.chunk(row / CHUNK);
        &chunk.groups[chunk.starts[row % CHUNK]..chunk.starts[row % CHUNK + 1]]
    }

    #[inline(always)]
    fn chunk(&self, index: usize) -> &Chunk {
        self.chunks[index].get_or_init(|| {
            let mut chunk = Chunk { starts: vec![0], ..Chunk::default() };
            let mut by_value = Vec::new();
            for row in (index * CHUNK..self.counts.nrows()).take(CHUNK) {
                let row = self.counts.row(row);
                if self.is_grouped() {
                    group(row, self.counts.ncols() as u32, &mut by_value, &mut chunk.groups);
                } else {
                    chunk.plain.extend_from_slice(row);
                }
                chunk.starts.push(chunk.groups.len() + chunk.plain.len());
            }
            chunk.groups.shrink_to_fit();
            chunk.plain.shrink_to_fit();
            chunk
        })
    }
}

/// Appends the groups of a row. `by_value` is scratch space, empty before and after.
fn group(row: &[Count], spare: u32, by_value: &mut Vec<Vec<u32>>, groups: &mut Vec<Group>) {
    let largest = row.iter().map(|count| usize::from(count.value())).max().unwrap_or(0);
    by_value.resize_with(by_value.len().max(largest + 1), Vec::new);
    row.iter().for_each(|count| by_value[usize::from(count.value())].push(count.column() as u32));
    for (value, columns) in (0..).zip(&mut by_value[..=largest]) {
        columns.resize(columns.len().next_multiple_of(GROUP), spare);
        let value_twice = value << 16 | value;
        groups.extend(columns.as_chunks().0.iter().map(|&columns| Group { columns, value_twice }));
        columns.clear();
    }
}
