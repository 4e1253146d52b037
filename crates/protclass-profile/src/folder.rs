//! Profiles from a folder of `ID.pssm` and `ID.a3m` files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use protclass_io::{a3m, check_unique_ids, file_stem, id_aliases, pssm};
use protclass_seq::{Profile, Protein, UNKNOWN};
use serde::{Deserialize, Serialize};

use crate::{ProfileError, ProfileParams};

const COMPRESSED: [&str; 4] = [".gz", ".bz2", ".xz", ".zst"];

/// The kinds of file in a folder of profiles.
///
/// ```
/// assert_eq!(protclass_profile::FileFormats::A3m.to_string(), "A3M files");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FileFormats {
    /// PSI-BLAST's ASCII PSSMs.
    Pssm,
    /// A3M alignments.
    A3m,
    /// Some of each. A protein that has both gets its PSSM.
    Both,
}

impl fmt::Display for FileFormats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pssm => "PSSM files",
            Self::A3m => "A3M files",
            Self::Both => "PSSM and A3M files",
        })
    }
}

/// A folder's files by stem. Ids are only looked up here, so none can lead out of the folder.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    files: HashMap<String, (FileFormats, String)>,
    pub(crate) formats: FileFormats,
}

impl Folder {
    pub(crate) fn list(path: &Path) -> Result<Self, ProfileError> {
        let names = || -> io::Result<Vec<_>> {
            fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect()
        };
        let mut files = HashMap::new();
        for name in names().map_err(|cause| ProfileError::io(path, cause))? {
            if let Some((stem, file)) = name.to_str().and_then(classify) {
                let best = files.entry(stem).or_insert_with(|| file.clone());
                *best = file.min(best.clone());
            }
        }
        let formats = files.values().map(|&(format, _)| format);
        let formats = formats.reduce(|a, b| if a == b { a } else { FileFormats::Both });
        let formats = formats.ok_or_else(|| ProfileError::EmptyFolder { folder: path.into() })?;
        Ok(Self { path: path.into(), files, formats })
    }

    pub(crate) fn check(&self, proteins: &[Protein]) -> Result<(), ProfileError> {
        check_unique_ids(proteins)?;
        let usable = proteins.iter().filter(|protein| protein.sequence.known_len() > 0);
        let missing: Vec<_> =
            usable.clone().filter(|protein| self.find(protein).is_none()).collect();
        let total = usable.count();
        if 2 * missing.len() <= total {
            return Ok(());
        }
        let (folder, example) = (self.path.clone(), file_stem(&missing[0].id));
        Err(ProfileError::FilesMissing { folder, missing: missing.len(), total, example })
    }

    pub(crate) fn profile(
        &self,
        protein: &Protein,
        params: &ProfileParams,
    ) -> Result<Option<Profile>, ProfileError> {
        match self.find(protein).filter(|_| !protein.sequence.is_empty()) {
            Some((FileFormats::A3m, name)) => from_a3m(self.path.join(name), protein, params),
            Some((_, name)) => Ok(Some(pssm::read_for(self.path.join(name), &protein.sequence)?)),
            None => Ok(None),
        }
    }

    fn find(&self, protein: &Protein) -> Option<&(FileFormats, String)> {
        let get = |stem: &str| self.files.get(stem);
        get(&file_stem(&protein.id))
            .or_else(|| get(&protein.id))
            .or_else(|| get(&protein.id.replace('|', "_")))
            .or_else(|| id_aliases(protein).into_iter().find_map(get))
    }
}

/// The stem of a profile's file name, and its format and name.
fn classify(name: &str) -> Option<(String, (FileFormats, String))> {
    let plain = COMPRESSED.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    let (stem, extension) = plain.rsplit_once('.')?;
    let format = match extension.to_ascii_lowercase().as_str() {
        "pssm" => FileFormats::Pssm,
        "a3m" => FileFormats::A3m,
        _ => return None,
    };
    Some((stem.into(), (format, name.into())))
}

fn from_a3m(
    path: PathBuf,
    protein: &Protein,
    params: &ProfileParams,
) -> Result<Option<Profile>, ProfileError> {
    let reader = a3m::Reader::open(&path)?;
    let (query, codes) = (reader.query().codes(), protein.sequence.codes());
    // Aligners write X for the rare residues, and some for a final stop.
    let query =
        query.strip_suffix(&[UNKNOWN]).filter(|_| query.len() > codes.len()).unwrap_or(query);
    let fits = |(&a, &b): (&u8, &u8)| a == b || a == UNKNOWN || b == UNKNOWN;
    if query.len() != codes.len() || !query.iter().zip(codes).all(fits) {
        return Err(ProfileError::WrongQuery { path, id: protein.id.clone() });
    }
    let mut failure = None;
    let homologues = reader.map_while(|row| {
        let mut row = row.map_err(|error| failure = Some(error)).ok()?;
        row.truncate(codes.len());
        Some(row)
    });
    let profile = params.build(&protein.sequence, homologues);
    failure.map_or(profile, |error| Err(error.into()))
}
