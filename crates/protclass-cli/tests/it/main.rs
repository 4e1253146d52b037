//! The command, run as users run it.

mod built_in;
mod commands;
mod failures;
mod inputs;
mod profiles;
mod stored_models;

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::{Command, cargo::cargo_bin};
use tempfile::TempDir;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures");

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(FIXTURES).join(name)).unwrap()
}

/// A folder to run in, with `train.fasta`, `proteins.fasta` and a trained `my.model`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let locations = fixture("locations.fasta");
        let some = locations.split('>').skip(1).step_by(4).flat_map(|record| [">", record]);
        desk.write("train.fasta", some.collect::<String>());
        desk.write("proteins.fasta", fixture("proteins.fasta"));
        fs::copy(Path::new(FIXTURES).join("format-1/ensemble.model"), desk.path("my.model"))
            .unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn process(&self, words: &str) -> std::process::Command {
        let mut command = std::process::Command::new(cargo_bin!("protclass"));
        command
            .current_dir(&self.0)
            .env("PROTCLASS_CACHE", self.path("cache"))
            .args(words.split(' '));
        command
    }

    fn command(&self, words: &str) -> Command {
        self.process(words).into()
    }

    /// The standard output of a run that must succeed.
    fn run(&self, words: &str) -> String {
        stdout(&mut self.command(words))
    }

    /// Checks that a run fails with a message that has all of `parts`, and leaves nothing behind.
    fn refuses(&self, words: &str, parts: &[&str]) {
        let files = || {
            fs::read_dir(&self.0)
                .unwrap()
                .filter(|entry| entry.as_ref().unwrap().file_name() != "cache")
                .count()
        };
        let before = files();
        let output = self.command(words).assert().code(1).stdout("").get_output().clone();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(parts.iter().all(|part| message.contains(part)), "{words}: {message}");
        assert_eq!(files(), before, "{words}");
    }
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// A column of a table, by name.
fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let index = header.iter().position(|&cell| cell == name).unwrap();
    rows.inspect(|row| assert!(row.len() == header.len() || header[0] == "SeqID"))
        .map(|row| row[index])
        .collect()
}
