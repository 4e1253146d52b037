use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{DatabaseId, FileFormats, ProfileError, ProfileParams, PsiBlastPreset};

/// Where profiles come from, without any path: what a model remembers.
///
/// ```
/// use protclass_profile::{ProfileSource, Profiler};
///
/// let trained_with = ProfileSource::None;
/// trained_with.check(&Profiler::default().source()?)?;
/// # Ok::<(), protclass_profile::ProfileError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ProfileSource {
    /// No profiles: every protein has its BLOSUM62 rows.
    #[default]
    None,
    /// The built-in search of a database.
    Search(DatabaseId, ProfileParams),
    /// PSI-BLAST on a database.
    PsiBlast(DatabaseId, PsiBlastPreset),
    /// A folder of files. The depth and pseudocounts apply to alignments.
    Files(FileFormats, ProfileParams),
}

impl ProfileSource {
    /// The database that is searched, if one is.
    pub fn database(&self) -> Option<&DatabaseId> {
        match self {
            Self::Search(database, _) | Self::PsiBlast(database, _) => Some(database),
            Self::None | Self::Files(..) => None,
        }
    }

    /// Fails with the reason, unless a model trained with this source can use `other`.
    pub fn check(&self, other: &Self) -> Result<(), ProfileError> {
        let reason = match (self, other) {
            _ if self == other => return Ok(()),
            (Self::Files(these, ours), Self::Files(those, theirs))
                if these == those || [these, those].contains(&&FileFormats::Both) =>
            {
                let settings = |params: &ProfileParams| (params.depth, params.pseudocounts);
                if [these, those].contains(&&FileFormats::Pssm)
                    || settings(ours) == settings(theirs)
                {
                    return Ok(());
                }
                format!("the settings differ, as this run has {other}")
            }
            (Self::Search(ours, _), Self::Search(theirs, _))
            | (Self::PsiBlast(ours, _), Self::PsiBlast(theirs, _)) => {
                if ours == theirs {
                    format!("the settings differ, as this run has {other}")
                } else {
                    format!("this database ({theirs}) is not the model's")
                }
            }
            _ => format!("this run has {other}"),
        };
        Err(self.mismatch(reason))
    }

    pub(crate) fn mismatch(&self, reason: impl Into<String>) -> ProfileError {
        ProfileError::Mismatch { expected: Box::new(self.clone()), reason: reason.into() }
    }
}

impl fmt::Display for ProfileSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("no profiles"),
            Self::Search(database, params) => {
                let ProfileParams { depth, pseudocounts, max_evalue, sensitivity } = params;
                let sensitivity = format!("{sensitivity:?}").to_lowercase();
                write!(
                    f,
                    "the built-in search ({sensitivity}, e-value {max_evalue:e}, depth {depth}, \
                     {pseudocounts} pseudocounts) of a database of {database}"
                )
            }
            Self::PsiBlast(database, preset) => {
                write!(f, "PSI-BLAST ({preset}) on a database of {database}")
            }
            Self::Files(formats @ FileFormats::Pssm, _) => formats.fmt(f),
            Self::Files(formats, ProfileParams { depth, pseudocounts, .. }) => {
                write!(f, "{formats} (depth {depth}, {pseudocounts} pseudocounts)")
            }
        }
    }
}
