use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use protclass_io::{Cache, CacheKey};
use protclass_seq::{Profile, Protein};
use rayon::prelude::*;

use crate::encoding::{decode, encode};
use crate::folder::Folder;
use crate::psiblast::PsiBlast;
use crate::{DatabaseId, ProfileError, ProfileParams, ProfileSource, PsiBlastPreset, search};

/// Part of every cache key. Its number must rise with any change to the profiles.
const CACHE_VERSION: &str = concat!("profile 1, ", env!("CARGO_PKG_VERSION"));
/// The queries in one pass of the built-in search. Its memory follows this.
const SEARCH_CHUNK: usize = 10_000;
/// The PSI-BLAST runs for each thread between two writes to the cache.
const PSIBLAST_CHUNK: usize = 16;

/// Gives proteins their profiles. The default gives none.
///
/// Nothing is read until it is needed, and clones share what has been.
///
/// ```
/// use protclass_profile::{Cache, Profiler};
/// use protclass_seq::Protein;
///
/// # let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("p1.a3m"), ">p1\nMKVLA\n>relative\nMRIL-\n")?;
/// let proteins = [Protein::new("p1", "MKVLA".parse()?), Protein::new("p2", "MWW".parse()?)];
///
/// let profiler = Profiler::folder(folder.path(), Default::default());
/// profiler.check(&proteins)?;
/// let profiles = profiler.profiles(&proteins, &|_| {})?;
/// assert!(profiles[0].is_some() && profiles[1].is_none());
///
/// let again = Profiler::from_source(&profiler.source()?, Some(folder.path()), Cache::default())?;
/// assert_eq!(again.profiles(&proteins, &|_| {})?, profiles);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Profiler {
    engine: Option<Arc<(PathBuf, Engine)>>,
    cache: Cache,
}

/// Settings, and what is learnt of the path on first use.
#[derive(Debug)]
enum Engine {
    Search(ProfileParams, OnceLock<DatabaseId>),
    PsiBlast(PsiBlastPreset, OnceLock<PsiBlast>),
    Folder(ProfileParams, OnceLock<Folder>),
}

/// An engine that is ready.
enum Opened<'a> {
    None,
    Search(&'a ProfileParams, &'a DatabaseId, &'a Path),
    PsiBlast(PsiBlastPreset, &'a PsiBlast),
    Folder(&'a ProfileParams, &'a Folder),
}

impl Profiler {
    /// The built-in search of a FASTA file, which may be compressed.
    pub fn search(database: impl Into<PathBuf>, params: ProfileParams) -> Self {
        Self::new(database.into(), Engine::Search(params, OnceLock::new()))
    }

    /// The installed `psiblast`, on a BLAST database or a FASTA file. A FASTA file is formatted
    /// into the cache, or without one into a temporary folder.
    pub fn psiblast(database: impl Into<PathBuf>, preset: PsiBlastPreset) -> Self {
        Self::new(database.into(), Engine::PsiBlast(preset, OnceLock::new()))
    }

    /// The files `ID.pssm` and `ID.a3m` in a folder. `ID` is the protein's id, its
    /// [`file_stem`](protclass_io::file_stem) or one of its [aliases](protclass_io::id_aliases).
    pub fn folder(folder: impl Into<PathBuf>, params: ProfileParams) -> Self {
        Self::new(folder.into(), Engine::Folder(params, OnceLock::new()))
    }

    /// The profiler of a stored source, given where its database or folder is now. It fails with
    /// [`ProfileError::Mismatch`] if `path` is missing, is not needed, or holds something else.
    pub fn from_source(
        source: &ProfileSource,
        path: Option<&Path>,
        cache: Cache,
    ) -> Result<Self, ProfileError> {
        let profiler = match (source, path) {
            (ProfileSource::None, None) => Self::default(),
            (ProfileSource::None, Some(_)) => {
                return Err(source.mismatch("a database or a folder of profiles can't be used"));
            }
            (ProfileSource::Files(_, params), Some(path)) if !path.is_file() => {
                Self::folder(path, params.clone())
            }
            (ProfileSource::Files(..), _) => {
                return Err(source.mismatch("a folder of profiles is needed"));
            }
            (ProfileSource::Search(_, params), Some(path)) if !path.is_dir() => {
                Self::search(path, params.clone())
            }
            (ProfileSource::PsiBlast(_, preset), Some(path)) if !path.is_dir() => {
                Self::psiblast(path, *preset)
            }
            _ => return Err(source.mismatch("the same database is needed")),
        };
        let profiler = profiler.with_cache(cache);
        source.check(&profiler.source()?)?;
        Ok(profiler)
    }

    /// Keeps searched profiles in `cache`, by sequence, database content and settings.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// Where the profiles come from. The first call reads the database through, unless the cache
    /// has seen that file.
    pub fn source(&self) -> Result<ProfileSource, ProfileError> {
        Ok(match self.open()? {
            Opened::None => ProfileSource::None,
            Opened::Search(params, database, _) => ProfileSource::Search(*database, params.clone()),
            Opened::PsiBlast(preset, runner) => ProfileSource::PsiBlast(runner.database, preset),
            Opened::Folder(params, folder) => ProfileSource::Files(folder.formats, params.clone()),
        })
    }

    /// Fails if the database or folder is of no use. With a folder it also fails if ids are
    /// repeated or more than half of these proteins have no file. Call it on a training set, or on
    /// the first batch of a stream.
    pub fn check(&self, proteins: &[Protein]) -> Result<(), ProfileError> {
        match self.open()? {
            Opened::Folder(_, folder) => folder.check(proteins),
            _ => Ok(()),
        }
    }

    /// Each protein's profile, or `None` if it has no homologues or no file. Such a protein
    /// takes [`Profile::from_sequence`].
    ///
    /// The built-in search reads the database once for every 10,000 proteins, so large batches
    /// are the fastest. A profile takes 48 bytes a residue.
    pub fn profiles(
        &self,
        proteins: &[Protein],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Option<Profile>>, ProfileError> {
        match self.open()? {
            Opened::None => {
                progress(proteins.len());
                Ok(vec![None; proteins.len()])
            }
            Opened::Folder(params, folder) => {
                // The file of a protein without homologues holds just its BLOSUM62 rows.
                let adds = |found: &Profile, protein: &Protein| {
                    found.mean_information() > 0.0
                        || *found != Profile::from_sequence(&protein.sequence)
                };
                each(proteins, progress, |protein| {
                    Ok(folder.profile(protein, params)?.filter(|found| adds(found, protein)))
                })
            }
            Opened::Search(params, database, path) => {
                let settings = format!("{params:?} {}", database.hex());
                self.cached(proteins, &settings, SEARCH_CHUNK, progress, &|missing| {
                    search::profiles(missing, path, database, params, progress)
                })
            }
            Opened::PsiBlast(preset, runner) => {
                let settings = format!("{preset} {} {}", runner.version, runner.database.hex());
                let chunk_size = PSIBLAST_CHUNK * rayon::current_num_threads();
                self.cached(proteins, &settings, chunk_size, progress, &|missing| {
                    let database = runner.formatted(&self.cache)?;
                    each(missing, progress, |protein| preset.run(protein, database).map(encode))
                })
            }
        }
    }

    fn new(path: PathBuf, engine: Engine) -> Self {
        Self { engine: Some(Arc::new((path, engine))), cache: Cache::default() }
    }

    fn open(&self) -> Result<Opened<'_>, ProfileError> {
        let Some((path, engine)) = self.engine.as_deref() else { return Ok(Opened::None) };
        Ok(match engine {
            Engine::Search(params, database) => {
                params.check()?;
                let database = once(database, || DatabaseId::of_fasta(path, &self.cache))?;
                Opened::Search(params, database, path)
            }
            Engine::PsiBlast(preset, runner) => {
                Opened::PsiBlast(*preset, once(runner, || PsiBlast::open(path, &self.cache))?)
            }
            Engine::Folder(params, folder) => {
                params.check()?;
                Opened::Folder(params, once(folder, || Folder::list(path))?)
            }
        })
    }

    fn cached(
        &self,
        proteins: &[Protein],
        settings: &str,
        chunk_size: usize,
        progress: &(dyn Fn(usize) + Sync),
        compute: &dyn Fn(&[&Protein]) -> Encoded,
    ) -> Result<Vec<Option<Profile>>, ProfileError> {
        let key = |protein: &Protein| {
            CacheKey::new(&[
                CACHE_VERSION.as_bytes(),
                settings.as_bytes(),
                protein.sequence.codes(),
            ])
        };
        let keys: Vec<_> = proteins.iter().map(key).collect();
        let entries = self.cache.get_or_compute(&keys, chunk_size, progress, |missing| {
            compute(&missing.iter().map(|&at| &proteins[at]).collect::<Vec<_>>())
        })?;
        let entries = entries.into_par_iter().zip(proteins);
        Ok(entries.map(|(bytes, protein)| decode(&bytes, &protein.sequence)).collect())
    }
}

type Encoded = Result<Vec<Vec<u8>>, ProfileError>;

/// The cell's value, made if need be. A failure is tried again on the next call.
pub(crate) fn once<T>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, ProfileError>,
) -> Result<&T, ProfileError> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

/// Works in parallel. An error is that of the first item that fails, whatever the threads.
fn each<I: Sync, T: Send>(
    items: &[I],
    progress: &(dyn Fn(usize) + Sync),
    work: impl Fn(&I) -> Result<T, ProfileError> + Sync,
) -> Result<Vec<T>, ProfileError> {
    let items = items.par_iter().with_max_len(1);
    let results: Vec<_> = items.map(|item| work(item).inspect(|_| progress(1))).collect();
    results.into_iter().collect()
}
