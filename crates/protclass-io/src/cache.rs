use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fmt, fs};

use etcetera::BaseStrategy;
use rayon::prelude::*;

use crate::output::temporary_beside;

/// The folder in `PROTCLASS_CACHE`, or else `protclass` in the platform's cache folder. It is
/// `None` if that variable is set but empty, or the user has no home.
///
/// ```
/// use protclass_io::{Cache, default_cache_dir};
///
/// let cache = default_cache_dir().map(Cache::new).unwrap_or_default();
/// assert_eq!(cache.folder(), default_cache_dir().as_deref());
/// ```
pub fn default_cache_dir() -> Option<PathBuf> {
    match env::var_os("PROTCLASS_CACHE") {
        Some(folder) => (!folder.is_empty()).then(|| folder.into()),
        None => {
            let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(folders.cache_dir().join("protclass"))
        }
    }
}

/// A BLAKE3 hash of everything that decides a cached value. It displays as hexadecimal.
///
/// ```
/// use protclass_io::CacheKey;
///
/// assert_ne!(CacheKey::new(&[b"ab", b"c"]), CacheKey::new(&[b"a", b"bc"]));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CacheKey(blake3::Hash);

impl CacheKey {
    /// The key of these parts, in this order.
    pub fn new(parts: &[&[u8]]) -> Self {
        let mut hasher = blake3::Hasher::new();
        for part in parts {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        Self(hasher.finalize())
    }
}

impl fmt::Display for CacheKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Bytes by key in a folder that concurrent runs may share. The default has no folder, and keeps
/// nothing.
///
/// Each entry is a file that appears whole and has a checksum. A damaged entry counts as missing,
/// a folder that can't be written keeps nothing, and the folder may be deleted at any time.
///
/// ```
/// use protclass_io::{Cache, CacheKey};
///
/// # let folder = tempfile::tempdir()?;
/// let (cache, key) = (Cache::new(folder.path()), CacheKey::new(&[b"length", b"MKV"]));
/// let compute = |missing: &[usize]| Ok::<_, std::io::Error>(vec![vec![3]; missing.len()]);
/// assert_eq!(cache.get_or_compute(&[key], 100, &|_| {}, compute)?, [[3]]);
/// assert_eq!(cache.get(key), Some(vec![3]));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// A cache in `folder`, which is made when something is first stored.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The value of a key, if it is stored and intact.
    pub fn get(&self, key: CacheKey) -> Option<Vec<u8>> {
        let mut entry = fs::read(self.path(key)?).ok()?;
        let stored = entry.split_off(entry.len().checked_sub(blake3::OUT_LEN)?);
        (checksum(key, &entry) == *stored).then_some(entry)
    }

    /// Stores a value, if the folder can be written.
    pub fn put(&self, key: CacheKey, value: &[u8]) {
        let store = |path: PathBuf| -> io::Result<()> {
            let mut file = temporary_beside(&path).or_else(|_| {
                fs::create_dir_all(path.with_file_name(""))?;
                temporary_beside(&path)
            })?;
            file.write_all(&[value, checksum(key, value).as_bytes()].concat())?;
            Ok(file.into_temp_path().persist(path)?)
        };
        // A failure costs only time, in a later run.
        let _ = self.path(key).map(store);
    }

    /// The value of each key. Those that are missing come from `compute`, which gets up to
    /// `chunk_size` indices into `keys` at a time and returns their values in that order.
    ///
    /// A repeated key is computed once. Each chunk is stored as it ends, so a killed run resumes.
    /// `progress` is told only of the keys that `compute` never sees.
    ///
    /// # Panics
    ///
    /// If `compute` returns another number of values than it got indices.
    pub fn get_or_compute<E>(
        &self,
        keys: &[CacheKey],
        chunk_size: usize,
        progress: &(dyn Fn(usize) + Sync),
        mut compute: impl FnMut(&[usize]) -> Result<Vec<Vec<u8>>, E>,
    ) -> Result<Vec<Vec<u8>>, E> {
        let mut values = self.get_all(keys);
        let mut first_use = HashMap::new();
        let missing: Vec<_> = (0..keys.len())
            .filter(|&at| values[at].is_none() && *first_use.entry(keys[at]).or_insert(at) == at)
            .collect();
        progress(keys.len() - missing.len());
        for chunk in missing.chunks(chunk_size.max(1)) {
            let computed = compute(chunk)?;
            assert_eq!(computed.len(), chunk.len(), "one value is needed for each index");
            self.put_all(keys, chunk, &computed);
            chunk.iter().zip(computed).for_each(|(&at, value)| values[at] = Some(value));
        }
        let mut all: Vec<Vec<u8>> = Vec::with_capacity(keys.len());
        for (value, key) in values.into_iter().zip(keys) {
            all.push(value.unwrap_or_else(|| all[first_use[key]].clone()));
        }
        Ok(all)
    }

    fn get_all(&self, keys: &[CacheKey]) -> Vec<Option<Vec<u8>>> {
        keys.par_iter().map(|&key| self.get(key)).collect()
    }

    fn put_all(&self, keys: &[CacheKey], indices: &[usize], values: &[Vec<u8>]) {
        indices.par_iter().zip(values).for_each(|(&at, value)| self.put(keys[at], value));
    }

    fn path(&self, key: CacheKey) -> Option<PathBuf> {
        let name = key.0.to_hex();
        Some(self.folder.as_ref()?.join(&name[..2]).join(&name[2..]))
    }
}

/// Keyed, so that an entry under another name doesn't pass.
fn checksum(key: CacheKey, value: &[u8]) -> blake3::Hash {
    blake3::keyed_hash(key.0.as_bytes(), value)
}
