use std::io;
use std::path::{Path, PathBuf};

use protclass_io::IoError;
use protclass_search::SearchError;

use crate::ProfileSource;

/// Why profiles could not be made.
///
/// ```
/// use protclass_profile::{ProfileError, Profiler};
///
/// let error = Profiler::search("absent.fasta", Default::default()).source().unwrap_err();
/// assert!(matches!(error, ProfileError::Io(_)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields are")]
pub enum ProfileError {
    /// A database, PSSM or alignment could not be read.
    #[error(transparent)]
    Io(#[from] IoError),
    /// The built-in search failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A setting is out of range.
    #[error("{name} must be a positive number, not {value}")]
    Setting { name: &'static str, value: f64 },
    /// A database is of no use.
    #[error("the database {} {problem}", path.display())]
    Database { path: PathBuf, problem: &'static str },
    /// A row of an alignment is not as long as the query.
    #[error("a homologue has {found} positions, but the query has {expected}")]
    RowLength { found: usize, expected: usize },
    /// An alignment's first record is not the protein.
    #[error("the first sequence in {} is not that of {id}", path.display())]
    WrongQuery { path: PathBuf, id: String },
    /// A folder has no profiles at all.
    #[error("{} has no files named ID.pssm or ID.a3m", folder.display())]
    EmptyFolder { folder: PathBuf },
    /// More than half of the proteins have no file.
    #[error(
        "{missing} of {total} proteins have no file in {}, such as {example}.pssm or \
         {example}.a3m; the folder or the ids are wrong",
        folder.display()
    )]
    FilesMissing { folder: PathBuf, missing: usize, total: usize, example: String },
    /// A program of BLAST+ is not on the `PATH`.
    #[error(
        "{program} is not installed; get BLAST+ with 'apt install ncbi-blast+', \
         'brew install blast' or 'conda install -c bioconda blast', or use the built-in search"
    )]
    ProgramMissing { program: &'static str },
    /// A program of BLAST+ failed.
    #[error("{program} failed on {subject}: {message}")]
    ProgramFailed { program: &'static str, subject: String, message: String },
    /// Profiles would not come from where a model's did.
    #[error("{reason}: the model was trained with {expected}")]
    Mismatch { expected: Box<ProfileSource>, reason: String },
}

impl ProfileError {
    pub(crate) fn io(path: &Path, cause: io::Error) -> Self {
        Self::Io(IoError::Io { file: path.display().to_string(), cause })
    }

    pub(crate) fn database(path: &Path, problem: &'static str) -> Self {
        Self::Database { path: path.into(), problem }
    }
}
