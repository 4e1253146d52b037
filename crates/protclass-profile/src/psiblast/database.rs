//! The database that PSI-BLAST searches: the user's own, or one formatted from FASTA.

use std::io::{BufWriter, Write};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use protclass_io::{Cache, fasta};
use protclass_seq::Protein;
use tempfile::TempDir;

use super::program::Program;
use crate::profiler::once;
use crate::{DatabaseId, ProfileError};

/// The name of a formatted database inside its own folder.
const NAME: &str = "proteins";

#[derive(Debug)]
pub(crate) struct PsiBlast {
    pub(crate) version: String,
    pub(crate) database: DatabaseId,
    path: PathBuf,
    /// The path for `-db`, and the temporary folder that holds it, if one does.
    formatted: OnceLock<(PathBuf, Option<TempDir>)>,
}

impl PsiBlast {
    pub(crate) fn open(path: &Path, cache: &Cache) -> Result<Self, ProfileError> {
        let version = Program::new("psiblast", "-version").text("-version")?;
        let (database, formatted) = match index_of(path, ["pal", "pin"]) {
            Some(index) => {
                let name = absolute(path)?;
                (identify(&name, &index, cache)?, OnceLock::from((name, None)))
            }
            None if index_of(path, ["nal", "nin"]).is_some() => {
                return Err(ProfileError::database(path, "holds nucleotides, not proteins"));
            }
            None => (DatabaseId::of_fasta(path, cache)?, OnceLock::new()),
        };
        Ok(Self { version, database, path: path.into(), formatted })
    }

    /// The path for `-db`. A FASTA file is formatted on the first call.
    pub(crate) fn formatted(&self, cache: &Cache) -> Result<&Path, ProfileError> {
        Ok(&once(&self.formatted, || self.format_into(cache))?.0)
    }

    fn format_into(&self, cache: &Cache) -> Result<(PathBuf, Option<TempDir>), ProfileError> {
        let store = cache.folder().and_then(|folder| absolute(&folder.join("blast")).ok());
        let kept = store.as_ref().map(|store| store.join(self.database.hex()));
        let finished = || {
            let name = kept.as_ref()?.join(NAME);
            index_of(&name, ["pal", "pin"]).map(|_| (name, None))
        };
        if let Some(found) = finished() {
            return Ok(found);
        }
        let in_store = store.as_ref().and_then(|store| {
            fs::create_dir_all(store).and_then(|()| tempfile::tempdir_in(store)).ok()
        });
        let folder = in_store.map_or_else(tempfile::tempdir, Ok);
        let folder = folder.map_err(|cause| ProfileError::io(&env::temp_dir(), cause))?;
        self.format(folder.path())?;
        // Renaming fails if another run was first, or the cache can't be written.
        let _ = kept.as_ref().map(|kept| fs::rename(folder.path(), kept));
        Ok(finished().unwrap_or_else(|| (folder.path().join(NAME), Some(folder))))
    }

    fn format(&self, folder: &Path) -> Result<(), ProfileError> {
        let records = fasta::Reader::open(&self.path)?;
        let arguments = format!("-in - -dbtype prot -title {NAME} -out {NAME}");
        let program = Program::new("makeblastdb", &arguments).in_folder(folder);
        program.feed(&self.path.display().to_string(), |input| {
            let broke = |cause| ProfileError::io(Path::new("makeblastdb"), cause);
            let mut input = BufWriter::new(input);
            for (number, protein) in records.enumerate() {
                let protein = Protein::new(format!("p{number}"), protein?.sequence);
                if !protein.sequence.is_empty() {
                    fasta::write(&mut input, &protein).map_err(broke)?;
                }
            }
            input.flush().map_err(broke)
        })
    }
}

/// The alias or index file of a BLAST database of this name.
fn index_of(name: &Path, extensions: [&str; 2]) -> Option<PathBuf> {
    extensions.map(|end| name.with_added_extension(end)).into_iter().find(|file| file.is_file())
}

fn absolute(path: &Path) -> Result<PathBuf, ProfileError> {
    let path = path::absolute(path).map_err(|cause| ProfileError::io(path, cause))?;
    if path.as_os_str().as_encoded_bytes().contains(&b'"') {
        return Err(ProfileError::database(
            &path,
            "has a quote in its path, which BLAST can't read",
        ));
    }
    Ok(path)
}

/// Hashes the sequences, so that the database matches the FASTA file that it was made from.
fn identify(name: &Path, index: &Path, cache: &Cache) -> Result<DatabaseId, ProfileError> {
    let subject = name.display().to_string();
    let blastdbcmd =
        |task: &str| Program::new("blastdbcmd", &format!("-dbtype prot {task}")).on_database(name);
    // An alias can stay as it is while its volumes change, which this summary shows.
    let summary = blastdbcmd("-info").text(&subject)?;
    DatabaseId::remembered(index, summary.as_bytes(), cache, || {
        blastdbcmd("-entry all").read(&subject, |output| {
            DatabaseId::of_records(fasta::Reader::new(output, &subject)?, name)
        })
    })
}
