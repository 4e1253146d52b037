//! Profiles from the installed PSI-BLAST.

mod database;
mod program;

use std::fmt;
use std::path::Path;

use protclass_io::{fasta, pssm};
use protclass_seq::{Profile, Protein};
use serde::{Deserialize, Serialize};

use crate::ProfileError;
pub(crate) use database::PsiBlast;
use program::Program;

/// The two settings of PSI-BLAST that Chang et al. (2013) compare.
///
/// ```
/// assert_eq!(protclass_profile::PsiBlastPreset::default().to_string(), "fast");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PsiBlastPreset {
    /// Exact seeds only, BLOSUM80 and an e-value of 1e-5.
    #[default]
    Fast,
    /// PSI-BLAST's defaults, with two iterations and an e-value of 0.001.
    Normal,
}

impl PsiBlastPreset {
    fn arguments(self) -> &'static str {
        match self {
            // The PSSM that two iterations save is made from the first, so the second is not run.
            Self::Fast => {
                "-matrix BLOSUM80 -evalue 1e-5 -gapopen 9 -gapextend 2 -threshold 999 -seg yes \
                 -soft_masking true -num_iterations 1 -save_pssm_after_last_round"
            }
            Self::Normal => "-num_iterations 2 -evalue 1e-3",
        }
    }

    /// One process for each protein, as `psiblast` keeps only the PSSM of its last query.
    pub(crate) fn run(
        self,
        protein: &Protein,
        database: &Path,
    ) -> Result<Option<Profile>, ProfileError> {
        // An empty record crashes it, and one of X alone fails.
        if protein.sequence.known_len() == 0 {
            return Ok(None);
        }
        // Without hits it writes no file, so the folder must be new.
        let folder = tempfile::tempdir().map_err(|e| ProfileError::io(&std::env::temp_dir(), e))?;
        let arguments = format!("{} -outfmt 6 -out_ascii_pssm query.pssm", self.arguments());
        let program = Program::new("psiblast", &arguments).on_database(database);
        program.in_folder(folder.path()).feed(&protein.id, |mut input| {
            // BLAST interprets ids, and refuses some.
            fasta::write(&mut input, &Protein::new("query", protein.sequence.clone()))
                .map_err(|cause| ProfileError::io(Path::new("psiblast"), cause))
        })?;
        let file = folder.path().join("query.pssm");
        Ok(file.exists().then(|| pssm::read_for(&file, &protein.sequence)).transpose()?)
    }
}

impl fmt::Display for PsiBlastPreset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fast => "fast",
            Self::Normal => "normal",
        })
    }
}
