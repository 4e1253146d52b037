//! Runs one program of BLAST+.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use crate::ProfileError;

pub(super) struct Program {
    name: &'static str,
    command: Command,
}

impl Program {
    pub(super) fn new(name: &'static str, arguments: &str) -> Self {
        let mut command = Command::new(name);
        // BLAST+ otherwise reports each run to NCBI.
        command.args(arguments.split_whitespace()).env("BLAST_USAGE_REPORT", "false");
        Self { name, command }
    }

    pub(super) fn in_folder(mut self, folder: &Path) -> Self {
        self.command.current_dir(folder);
        self
    }

    /// `-db` is a list parted by spaces, so a path needs quotes of its own.
    pub(super) fn on_database(mut self, path: &Path) -> Self {
        let quote = OsStr::new("\"");
        self.command.arg("-db").arg(OsString::from_iter([quote, path.as_os_str(), quote]));
        self
    }

    /// Runs with what `write` gives as its input, and ignores its output.
    pub(super) fn feed(
        mut self,
        subject: &str,
        write: impl FnOnce(ChildStdin) -> Result<(), ProfileError>,
    ) -> Result<(), ProfileError> {
        self.command.stdin(Stdio::piped()).stdout(Stdio::null());
        self.run(subject, |input, _| input.map_or(Ok(()), write))
    }

    /// Runs, and gives its output to `read`.
    pub(super) fn read<T>(
        mut self,
        subject: &str,
        read: impl FnOnce(&mut (dyn Read + Send)) -> Result<T, ProfileError>,
    ) -> Result<T, ProfileError> {
        self.command.stdin(Stdio::null()).stdout(Stdio::piped());
        self.run(subject, |_, output| match output {
            Some(mut output) => read(&mut output),
            None => read(&mut io::empty()),
        })
    }

    pub(super) fn text(self, subject: &str) -> Result<String, ProfileError> {
        let name = Path::new(self.name);
        self.read(subject, |output| lossy(output).map_err(|cause| ProfileError::io(name, cause)))
    }

    fn run<T>(
        mut self,
        subject: &str,
        talk: impl FnOnce(Option<ChildStdin>, Option<ChildStdout>) -> Result<T, ProfileError>,
    ) -> Result<T, ProfileError> {
        let program = self.name;
        let failed =
            |message| ProfileError::ProgramFailed { program, subject: subject.into(), message };
        let broke = |cause: io::Error| failed(cause.to_string());
        // A file, since a pipe that nobody reads would fill and block the program.
        let mut log = tempfile::tempfile().map_err(broke)?;
        let child = self.command.stderr(log.try_clone().map_err(broke)?).spawn();
        let mut child = child.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => ProfileError::ProgramMissing { program },
            _ => broke(cause),
        })?;
        let result = talk(child.stdin.take(), child.stdout.take());
        let status = child.wait().map_err(broke)?;
        let message = log.rewind().and_then(|()| lossy(&mut log)).map_err(broke)?;
        // A program that fails in silence has only lost its pipe to an error of ours.
        if status.success() || result.is_err() && message.is_empty() {
            return result;
        }
        Err(failed(format!("{message} ({status})").trim_start().into()))
    }
}

/// The start of a program's output, on one line.
fn lossy(output: &mut dyn Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.take(2000).read_to_end(&mut bytes)?;
    io::copy(output, &mut io::sink())?;
    Ok(String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_comes_with_advice() {
        let error = Program::new("protclass-absent-program", "").text("nothing").unwrap_err();
        assert!(error.to_string().contains("apt install ncbi-blast+"));
    }
}
