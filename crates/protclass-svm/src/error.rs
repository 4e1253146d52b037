/// Why a kernel or an SVM can't be fitted or applied.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SvmError {
    /// A setting outside its range.
    #[error("{name} must be {range}, not {value}")]
    Setting {
        /// The setting.
        name: &'static str,
        /// The values that it may take.
        range: &'static str,
        /// The value given.
        value: f64,
    },
    /// Two things that must agree in size and don't.
    #[error("expected {expected} {what}, found {found}")]
    Size {
        /// What was counted.
        what: &'static str,
        /// How many there must be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// An index past the end.
    #[error("there is no {what} {index}: there are {len}, numbered from 0")]
    Index {
        /// What the index points to.
        what: &'static str,
        /// The index.
        index: usize,
        /// How many there are.
        len: usize,
    },
    /// A view that holds counts where the kernel was fitted on dense rows, or the reverse.
    #[error("view {0} is not of the kind, counts or dense, that the kernel was fitted on")]
    Kind(usize),
    /// A row with a feature or a kernel value that is NaN, infinite or too large to work with.
    #[error("row {0} has a value that is not finite or is too large")]
    NotFinite(usize),
    /// No rows, views or examples.
    #[error("there are no {0} to fit")]
    Empty(&'static str),
}

pub(crate) type Result<T> = std::result::Result<T, SvmError>;

pub(crate) fn check_size(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(SvmError::Size { what, expected, found }) }
}

pub(crate) fn check_indices(
    what: &'static str,
    indices: impl IntoIterator<Item = usize>,
    len: usize,
) -> Result<()> {
    let stray = indices.into_iter().find(|&index| index >= len);
    stray.map_or(Ok(()), |index| Err(SvmError::Index { what, index, len }))
}

pub(crate) fn require(ok: bool, name: &'static str, range: &'static str, value: f64) -> Result<()> {
    if ok { Ok(()) } else { Err(SvmError::Setting { name, range, value }) }
}

pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<()> {
    require((1e-12..=1e12).contains(&value), name, "from 1e-12 to 1e12", value)
}
