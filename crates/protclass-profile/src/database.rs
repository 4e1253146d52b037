//! What a database holds, whatever its path, format or compression.

use std::path::Path;
use std::time::Duration;
use std::{fmt, fs};

use protclass_io::{Cache, CacheKey, fasta};
use serde::{Deserialize, Serialize};

use crate::ProfileError;

/// A file that changed this lately could change again without its time changing.
const SETTLING_TIME: Duration = Duration::from_secs(3);
/// BLAKE3 is fastest on long inputs.
const HASH_BLOCK: usize = 64 << 10;

/// The content of a database: its sequences in order, but not their headers.
///
/// ```
/// use protclass_profile::Profiler;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("database.fasta");
/// std::fs::write(&path, ">a\nMKV\n>b\nMW\n")?;
/// let source = Profiler::search(&path, Default::default()).source()?;
/// assert_eq!(source.database().map(|database| database.residues), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DatabaseId {
    /// The BLAKE3 hash of the sequences.
    pub hash: [u8; 32],
    /// The number of sequences that have residues.
    pub sequences: u64,
    /// The number of residues.
    pub residues: u64,
}

impl DatabaseId {
    pub(crate) fn of_fasta(path: &Path, cache: &Cache) -> Result<Self, ProfileError> {
        let metadata = fs::metadata(path).map_err(|cause| ProfileError::io(path, cause))?;
        if !metadata.is_file() {
            let problem = "must be a FASTA file, not a folder or a pipe: it is read more than once";
            return Err(ProfileError::database(path, problem));
        }
        Self::remembered(path, &[], cache, || Self::of_records(fasta::Reader::open(path)?, path))
    }

    pub(crate) fn of_records(
        records: fasta::Reader<'_>,
        path: &Path,
    ) -> Result<Self, ProfileError> {
        let (mut hasher, mut block) = (blake3::Hasher::new(), Vec::new());
        let (mut sequences, mut residues) = (0, 0);
        for protein in records {
            let sequence = protein?.sequence;
            if !sequence.is_empty() {
                sequences += 1;
                residues += sequence.len() as u64;
                block.extend(sequence.codes());
                block.push(u8::MAX);
            }
            if block.len() >= HASH_BLOCK {
                hasher.update(&block);
                block.clear();
            }
        }
        if residues == 0 {
            return Err(ProfileError::database(path, "has no protein sequences"));
        }
        Ok(Self { hash: hasher.update(&block).finalize().into(), sequences, residues })
    }

    /// Calls `read` unless the cache knows `file` as it is now, with the same `details`.
    pub(crate) fn remembered(
        file: &Path,
        details: &[u8],
        cache: &Cache,
        read: impl FnOnce() -> Result<Self, ProfileError>,
    ) -> Result<Self, ProfileError> {
        let Some(stamp) = stamp(file) else { return read() };
        let key = CacheKey::new(&[b"database 1", stamp.as_bytes(), details]);
        if let Some(known) = cache.get(key).as_deref().and_then(Self::from_bytes) {
            return Ok(known);
        }
        let id = read()?;
        cache.put(
            key,
            &[&id.hash[..], &id.sequences.to_le_bytes(), &id.residues.to_le_bytes()].concat(),
        );
        Ok(id)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&hash, rest) = bytes.split_first_chunk()?;
        let &[sequences, residues] = rest.as_chunks().0 else { return None };
        let [sequences, residues] = [sequences, residues].map(u64::from_le_bytes);
        Some(Self { hash, sequences, residues })
    }

    pub(crate) fn hex(&self) -> String {
        blake3::Hash::from(self.hash).to_string()
    }
}

/// Text that changes whenever the file does.
fn stamp(file: &Path) -> Option<String> {
    let (path, metadata) = (file.canonicalize().ok()?, file.metadata().ok()?);
    let modified = metadata.modified().ok()?;
    #[cfg(unix)]
    let change = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let change = metadata.created().ok();
    let is_settled = modified.elapsed().ok()? > SETTLING_TIME;
    is_settled.then(|| format!("{path:?} {} {modified:?} {change:?}", metadata.len()))
}

impl fmt::Display for DatabaseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sequences, residues, .. } = self;
        write!(f, "{sequences} sequences, {residues} residues, hash {}", &self.hex()[..12])
    }
}
