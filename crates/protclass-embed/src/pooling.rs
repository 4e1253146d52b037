use std::{fmt, ops::Range};

use protclass_math::Table;
use serde::{Deserialize, Serialize};

/// A way to turn a vector for each residue into one for the protein. Over no residues, means and
/// maxima are zero.
///
/// ```
/// assert_eq!(protclass_embed::Pooling::MeanOfFirst(32).to_string(), "first32");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pooling {
    /// The mean of the residues.
    Mean,
    /// The mean of at most this many residues at the N terminus.
    MeanOfFirst(usize),
    /// The mean of at most this many residues at the C terminus.
    MeanOfLast(usize),
    /// Each channel's maximum over the residues.
    Max,
    /// The vector of the `<cls>` token, which comes before the residues.
    Cls,
}

impl Pooling {
    /// `tokens` has rows for `<cls>`, the residues and `<eos>`; `out` starts as zeros.
    pub(crate) fn apply(self, tokens: &Table<f32>, out: &mut [f32]) {
        let eos = tokens.nrows() - 1;
        let rows = match self {
            Self::Mean | Self::Max => 1..eos,
            Self::MeanOfFirst(count) => 1..eos.min(count.saturating_add(1)),
            Self::MeanOfLast(count) => eos.saturating_sub(count).max(1)..eos,
            Self::Cls => 0..1,
        };
        if self == Self::Max && !rows.is_empty() {
            out.fill(f32::MIN);
        }
        let share = 1.0 / rows.len() as f32;
        for row in rows {
            let pairs = out.iter_mut().zip(tokens.row(row));
            match self {
                Self::Max => pairs.for_each(|(out, &value)| *out = out.max(value)),
                _ => pairs.for_each(|(out, &value)| *out += value * share),
            }
        }
    }
}

impl fmt::Display for Pooling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mean => write!(f, "mean"),
            Self::MeanOfFirst(count) => write!(f, "first{count}"),
            Self::MeanOfLast(count) => write!(f, "last{count}"),
            Self::Max => write!(f, "max"),
            Self::Cls => write!(f, "cls"),
        }
    }
}

/// The columns of an embedding that hold one pooling of one layer.
///
/// ```
/// use protclass_embed::{EmbedParams, Esm, Pooling};
///
/// # let folder = tempfile::tempdir()?;
/// # protclass_embed::write_toy_model(&folder, 1)?;
/// let esm = Esm::open(&folder)?;
/// let parts = esm.parts(&EmbedParams::default())?;
/// assert_eq!((parts[0].pooling, parts[0].columns.clone()), (Pooling::Mean, 0..esm.width()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// The layer, counted back from the last.
    pub layer: usize,
    /// The pooling.
    pub pooling: Pooling,
    /// Its columns.
    pub columns: Range<usize>,
}
