use std::ops::Range;

/// Bands are whole multiples of the widest vector, so every processor fills the same cells.
pub(crate) const LANES: usize = 32;

/// The diagonals from `first` on. A diagonal is a query position less a target position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Band {
    pub(crate) first: isize,
    pub(crate) width: usize,
}

impl Band {
    /// The narrowest band with `lowest..=highest` in its middle.
    pub(crate) fn around(lowest: isize, highest: isize) -> Self {
        let span = highest.abs_diff(lowest) + 1;
        let width = span.next_multiple_of(LANES);
        Self { first: lowest - (width - span) as isize / 2, width }
    }

    pub(crate) fn last(self) -> isize {
        self.first + self.width as isize - 1
    }

    /// The target positions at which the band meets the query.
    pub(crate) fn rows(self, query_len: usize, target_len: usize) -> Range<usize> {
        let clamp = |row: isize| row.clamp(0, target_len as isize) as usize;
        clamp(1 - self.first - self.width as isize)..clamp(query_len as isize - self.first)
    }

    /// The whole vectors of a row that meet the query.
    #[inline(always)]
    pub(crate) fn lanes(self, row: usize, query_len: usize) -> Range<usize> {
        let clamp = |lane: isize| lane.clamp(0, self.width as isize) as usize;
        let start = -(row as isize + self.first);
        clamp(start) / LANES * LANES..clamp(start + query_len as isize).next_multiple_of(LANES)
    }
}
