use crate::{EmbeddingSource, Reason};

pub(crate) type Result<T, E = ModelError> = std::result::Result<T, E>;

/// Why a model could not be trained, stored or used.
///
/// ```
/// use protclass_model::{Model, ModelError};
///
/// assert!(matches!(Model::from_bytes(b">ompX\nMKKIACLSAL"), Err(ModelError::NotAModel)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// Not one list of labels for each protein.
    #[error("there are {proteins} proteins but {labels} lists of labels")]
    LabelCount {
        /// The number of proteins.
        proteins: usize,
        /// The number of lists.
        labels: usize,
    },
    /// The training protein with this id has no label.
    #[error("the training protein '{0}' has no label")]
    Unlabelled(String),
    /// A protein that nothing can be learned from.
    #[error("the protein '{id}' can't be used: {reason}. Remove it from the file")]
    Unusable {
        /// The protein's id.
        id: String,
        /// What it lacks.
        reason: Reason,
    },
    /// The training set has only these classes.
    #[error("training needs at least two classes, but the labels are only {0:?}")]
    TooFewClasses(Vec<String>),
    /// The training set has this many classes, more than [`MAX_CLASSES`](crate::MAX_CLASSES).
    #[error(
        "there are {0} classes, and the limit is {max}. Are the labels in the right column?",
        max = crate::MAX_CLASSES
    )]
    TooManyClasses(usize),
    /// A setting out of range.
    #[error("{name} must be {range}, but is {value}")]
    Parameter {
        /// The setting.
        name: &'static str,
        /// The values that it takes.
        range: &'static str,
        /// The value given.
        value: f64,
    },
    /// A name that is none of the choices.
    #[error("'{name}' is not one of {}", .known.join(", "))]
    UnknownName {
        /// The name given.
        name: String,
        /// The choices.
        known: Vec<&'static str>,
    },
    /// The protein has no such header field.
    #[error("the header of '{id}' has no field '{key}='")]
    MissingField {
        /// The protein's id.
        id: String,
        /// The field's name.
        key: String,
    },
    /// Folds made for another number of proteins.
    #[error("the folds are for {folds} proteins, but there are {proteins}")]
    FoldSize {
        /// The proteins in the folds.
        folds: usize,
        /// The proteins in the set.
        proteins: usize,
    },
    /// The embeddings on offer are not those that the model was trained with.
    #[error("the model was trained with {}, but was given {}", name(.needed), name(.given))]
    OtherEmbeddings {
        /// What the model needs.
        needed: Option<Box<EmbeddingSource>>,
        /// What it was given.
        given: Option<Box<EmbeddingSource>>,
    },
    /// An [`Embedder`](crate::Embedder) failed.
    #[error(transparent)]
    Embedding(Box<dyn std::error::Error + Send + Sync>),
    /// The bytes don't start like a model file.
    #[error("this is not a protclass model")]
    NotAModel,
    /// A model file in this format, from a later release.
    #[error(
        "the model is in format {0}, and this release reads up to format {current}. Upgrade protclass",
        current = crate::FORMAT_VERSION
    )]
    LaterFormat(u32),
    /// A model file that is cut off, changed or inconsistent.
    #[error("the model is damaged: {0}")]
    Damaged(String),
    /// A model of this many bytes, more than [`MAX_MODEL_BYTES`](crate::MAX_MODEL_BYTES).
    #[error("the model takes {0} bytes, and the limit is {max}", max = crate::MAX_MODEL_BYTES)]
    TooLarge(u64),
    /// An error in a model file or a training file; see [`root`](Self::root).
    #[error("{}: {cause}", .path.display())]
    File {
        /// The file.
        path: std::path::PathBuf,
        /// What went wrong.
        cause: Box<ModelError>,
    },
    /// Reading or writing failed.
    #[error(transparent)]
    Stream(#[from] std::io::Error),
    /// An input was refused.
    #[error(transparent)]
    Io(#[from] protclass_io::IoError),
    /// Profiles could not be made.
    #[error(transparent)]
    Profile(#[from] protclass_profile::ProfileError),
    /// The homology search failed.
    #[error(transparent)]
    Search(#[from] protclass_search::SearchError),
    /// Correspondence analysis failed.
    #[error(transparent)]
    Ca(#[from] protclass_ca::CaError),
    /// The compact-set tree could not be made.
    #[error(transparent)]
    Compact(#[from] protclass_compact::CompactError),
    /// The neighbour search failed.
    #[error(transparent)]
    Knn(#[from] protclass_knn::KnnError),
    /// The SVM failed.
    #[error(transparent)]
    Svm(#[from] protclass_svm::SvmError),
    /// The topic model failed.
    #[error(transparent)]
    Plsa(#[from] protclass_plsa::PlsaError),
    /// Folds or metrics could not be made.
    #[error(transparent)]
    Eval(#[from] protclass_eval::EvalError),
    /// A table has the wrong shape.
    #[error(transparent)]
    Shape(#[from] protclass_math::ShapeError),
}

impl ModelError {
    /// The error itself, without the name of the file that it was met in.
    pub fn root(&self) -> &Self {
        match self {
            Self::File { cause, .. } => cause.root(),
            other => other,
        }
    }
}

fn name(source: &Option<Box<EmbeddingSource>>) -> String {
    source.as_ref().map_or("no embeddings".into(), |source| format!("embeddings from {source}"))
}

/// Fails unless a part of a stored model agrees with the rest.
pub(crate) fn consistent(holds: bool, part: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(ModelError::Damaged(format!("its {part} don't fit the rest"))) }
}

pub(crate) fn in_range(
    holds: bool,
    name: &'static str,
    range: &'static str,
    value: f64,
) -> Result<()> {
    if holds { Ok(()) } else { Err(ModelError::Parameter { name, range, value }) }
}
