/// Why folds or metrics could not be made.
///
/// ```
/// use protclass_eval::{EvalError, Folds};
///
/// assert_eq!(Folds::stratified(&[0, 1], 1, 0), Err(EvalError::FoldCount(1)));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvalError {
    /// Fewer than two folds.
    #[error("cross-validation needs at least 2 folds, not {0}")]
    FoldCount(usize),
    /// Fewer samples, or groups of them, than folds.
    #[error("{folds} folds can't be made from {groups} independent samples or groups")]
    TooFewGroups {
        /// The folds asked for.
        folds: usize,
        /// The groups there are.
        groups: usize,
    },
    /// Not one group for each sample.
    #[error("there are {samples} samples but {groups} group numbers")]
    GroupCount {
        /// The number of samples.
        samples: usize,
        /// The number of group numbers.
        groups: usize,
    },
    /// No fold has this name.
    #[error("there is no fold named '{name}'; the folds are {}", .known.join(", "))]
    UnknownFold {
        /// The name asked for.
        name: String,
        /// The names there are.
        known: Vec<String>,
    },
    /// A class number past the list of names.
    #[error("class {class} is out of range: there are {classes} classes")]
    UnknownClass {
        /// The class number.
        class: usize,
        /// The number of classes.
        classes: usize,
    },
    /// A sample without a true class.
    #[error("sample {0} has no true class")]
    NoTruth(usize),
}
