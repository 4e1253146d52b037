use std::{iter, ops::Range};

use protclass_seq::{Sequence, UNKNOWN, letter_of};
use serde::{Deserialize, Serialize};

/// A run of alignment columns of one kind, with its length.
///
/// ```
/// use protclass_search::{Operation, align};
///
/// let hit = align(&"WWHCAAWFYW".parse()?, &"WWHCWFYW".parse()?)?.unwrap();
/// let expected = [Operation::Match(4), Operation::Insertion(2), Operation::Match(4)];
/// assert_eq!(hit.alignment.operations, expected);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Operation {
    /// Query residues opposite target residues, equal or not.
    Match(u32),
    /// Query residues opposite a gap.
    Insertion(u32),
    /// Target residues opposite a gap.
    Deletion(u32),
}

impl Operation {
    /// The length of the run, and whether it has residues of the query and of the target.
    fn parts(self) -> (usize, bool, bool) {
        match self {
            Self::Match(len) => (len as usize, true, true),
            Self::Insertion(len) => (len as usize, true, false),
            Self::Deletion(len) => (len as usize, false, true),
        }
    }
}

/// A local alignment. It holds the target's residues, so it is of use without the database.
///
/// ```
/// let query = "WWHCAAWFYW".parse()?;
/// let hit = protclass_search::align(&query, &"GGWWHCWFYW".parse()?)?.unwrap();
/// assert_eq!(hit.alignment.target_range, 2..10);
/// assert_eq!(hit.alignment.rows(&query), ["WWHCAAWFYW", "WWHC--WFYW"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alignment {
    /// The aligned positions of the query, from zero.
    pub query_range: Range<usize>,
    /// The aligned positions of the target, from zero.
    pub target_range: Range<usize>,
    /// The runs of columns, from the N-terminus.
    pub operations: Vec<Operation>,
    /// The codes of the target's residues in `target_range`.
    pub target_residues: Vec<u8>,
}

impl Alignment {
    /// The number of columns, gaps included.
    pub fn len(&self) -> usize {
        self.operations.iter().map(|operation| operation.parts().0).sum()
    }

    /// Whether there are no columns, which is never so for a hit.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each column's query position and target residue code, with `None` for a gap.
    pub fn columns(&self) -> impl Iterator<Item = (Option<usize>, Option<u8>)> {
        let mut positions = self.query_range.clone();
        let mut residues = self.target_residues.iter().copied();
        let runs = self.operations.iter().map(|operation| operation.parts());
        runs.flat_map(|(len, query, target)| iter::repeat_n((query, target), len)).map(
            move |(query, target)| {
                (
                    if query { positions.next() } else { None },
                    if target { residues.next() } else { None },
                )
            },
        )
    }

    /// The query position and target residue code of each column without a gap.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, u8)> {
        self.columns().filter_map(|(position, residue)| position.zip(residue))
    }

    /// Calls `visit` with the query's and the target's code in each column without a gap.
    pub(crate) fn for_each_pair(&self, query: &[u8], mut visit: impl FnMut(u8, u8)) {
        let (mut query, mut target) = (&query[self.query_range.clone()], &self.target_residues[..]);
        for (len, in_query, in_target) in self.operations.iter().map(|operation| operation.parts())
        {
            if in_query && in_target {
                query[..len].iter().zip(target).for_each(|(&a, &b)| visit(a, b));
            }
            query = &query[len * usize::from(in_query)..];
            target = &target[len * usize::from(in_target)..];
        }
    }

    /// The query's and the target's letters, with `-` for a gap.
    pub fn rows(&self, query: &Sequence) -> [String; 2] {
        let letter = |code: Option<u8>| code.map_or('-', |code| char::from(letter_of(code)));
        let code_at = |at: usize| query.codes().get(at).copied().unwrap_or(UNKNOWN);
        let columns = self.columns().map(|(at, code)| (letter(at.map(code_at)), letter(code)));
        <(String, String)>::from_iter(columns).into()
    }
}
