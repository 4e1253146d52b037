use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use crate::IoError;

/// Linux gives up on a chain of links here too.
const MOST_LINKS: usize = 40;

/// A buffered output that appears whole or not at all.
///
/// Bytes go to a hidden file beside the target, which [`commit`](Self::commit) renames; dropping
/// it leaves the old file as it was. Links are followed and permissions kept. Standard output
/// (`-`), devices and pipes are written directly. Errors name the file and keep their kind.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("classes.tsv");
/// let mut output = protclass_io::OutputFile::create(&path, ["proteins.fasta"])?;
/// writeln!(output, "id\tlabel")?;
/// assert!(!path.exists());
/// output.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing is kept without `commit`"]
pub struct OutputFile {
    name: String,
    writer: BufWriter<Sink>,
    /// The temporary file and its target.
    rename: Option<(TempPath, PathBuf)>,
}

#[derive(Debug)]
enum Sink {
    File(File),
    Stdout,
}

impl OutputFile {
    /// Starts the output at `path`, and fails if that is one of `inputs` by any name.
    pub fn create(
        path: impl AsRef<Path>,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self, IoError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::stdout());
        }
        let file = path.display().to_string();
        if path.is_file() && inputs.into_iter().any(|input| is_same_file(path, input.as_ref())) {
            return Err(IoError::OutputIsInput { file });
        }
        Self::open(path, &file).map_err(|cause| IoError::Io { file, cause })
    }

    /// Standard output.
    pub fn stdout() -> Self {
        Self::new("standard output", Sink::Stdout, None)
    }

    /// Writes what is buffered, and puts the file in place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        let (Some((temporary, target)), Sink::File(file)) = (self.rename, self.writer.get_ref())
        else {
            return Ok(());
        };
        // Waiting for the disk is slow, and needed only where an old file could be lost.
        let synced = if target.exists() { file.sync_data() } else { Ok(()) };
        drop(self.writer);
        synced.and_then(|()| Ok(temporary.persist(target)?)).map_err(|e| named(&self.name, e))
    }

    fn new(name: &str, sink: Sink, rename: Option<(TempPath, PathBuf)>) -> Self {
        Self { name: name.into(), writer: BufWriter::with_capacity(64 << 10, sink), rename }
    }

    fn open(path: &Path, name: &str) -> io::Result<Self> {
        let Some(target) = regular_target(path)? else {
            let file = File::options().append(true).open(path)?;
            return Ok(Self::new(name, Sink::File(file), None));
        };
        let old_permissions = fs::metadata(&target).ok().map(|old| old.permissions());
        if old_permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let (file, temporary) = temporary_beside(&target)?.into_parts();
        if let Some(permissions) = old_permissions {
            // Some mounted file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self::new(name, Sink::File(file), Some((temporary, target))))
    }
}

/// A hidden file in the folder of `target`, with the permissions of any new file.
pub(crate) fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new(""));
    let mut builder = tempfile::Builder::new();
    builder.prefix(".protclass-").suffix(".tmp").make_in(folder, |path| File::create_new(path))
}

fn is_same_file(output: &Path, input: &Path) -> bool {
    // Opening a named pipe to compare it would block, or take data from it.
    let input = match input.to_str() {
        Some("-") => Handle::stdin(),
        _ if input.is_file() => Handle::from_path(input),
        _ => return false,
    };
    matches!((input, Handle::from_path(output)), (Ok(input), Ok(output)) if input == output)
}

/// The end of a chain of links, or `None` if that can't be replaced by renaming.
fn regular_target(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // These are open descriptors, even where the shell has pointed them at a file.
        if path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(entry) if entry.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
            Ok(entry) => return Ok(entry.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Ok(None)
}

fn named(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| named(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| named(&self.name, error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(file) => file.write(bytes),
            Self::Stdout => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::File(file) => file.flush(),
            Self::Stdout => io::stdout().flush(),
        }
    }
}
