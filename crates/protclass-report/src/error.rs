use protclass_model::{Map, Method, Model};

pub(crate) type Result<T, E = ReportError> = std::result::Result<T, E>;

/// Why something could not be explained or drawn.
///
/// ```
/// use protclass_model::{Method, ModelParams};
/// use protclass_report::{ReportError, signatures};
///
/// let model = ModelParams::new(Method::Spectrum1).fit(&protclass_model::example::training_set())?;
/// assert!(matches!(signatures(&model, 5), Err(ReportError::NoMap(_))));
/// # Ok::<(), protclass_model::ModelError>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// Models of this method have no map.
    #[error("a {0} model has no map of its proteins; ensemble, cs-1nn, cs and knn models have one")]
    NoMap(Method),
    /// The map's columns are embeddings.
    #[error("the model's map is of embeddings, so it has no gapped dipeptides to show")]
    NoTerms,
    /// An axis that the map lacks.
    #[error("there is no axis {axis}: the map's axes are numbered from 1 to {axes}")]
    Axis {
        /// The axis asked for.
        axis: usize,
        /// How many the map has.
        axes: usize,
    },
    /// Not one prediction for each protein.
    #[error("there are {proteins} proteins but {predictions} predictions")]
    PredictionCount {
        /// The number of proteins.
        proteins: usize,
        /// The number of predictions.
        predictions: usize,
    },
    /// The prediction for the protein with this id doesn't fit the model.
    #[error("the prediction for '{0}' is from another model")]
    OtherModel(String),
    /// No reference has this id.
    #[error("the model has no reference protein '{0}'")]
    UnknownReference(String),
    /// The protein with this id is unusable, and so is not on the map.
    #[error("'{0}' has too few known residues to have a place on the map")]
    NotOnMap(String),
    /// More than [`MAX_REPORT_PROTEINS`](crate::MAX_REPORT_PROTEINS).
    #[error(
        "a report holds at most {max} proteins. Split the input, or explain it as text",
        max = crate::MAX_REPORT_PROTEINS
    )]
    TooManyProteins,
    /// Profiles could not be made.
    #[error(transparent)]
    Profile(#[from] protclass_profile::ProfileError),
    /// The compact-set tree could not be made.
    #[error(transparent)]
    Compact(#[from] protclass_compact::CompactError),
    /// The page's data could not be encoded.
    #[error(transparent)]
    Encoding(#[from] std::io::Error),
}

pub(crate) fn map_of(model: &Model) -> Result<&Map> {
    model.map().ok_or(ReportError::NoMap(model.method()))
}
