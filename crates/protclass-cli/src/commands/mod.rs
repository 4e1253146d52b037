//! One file for each command.

mod cluster;
mod cv;
mod features;
mod info;
mod manual;
mod predict;
mod profile;
mod train;

use crate::console::Console;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Predict(predict::Predict),
    Train(train::Train),
    Cv(cv::Cv),
    Profile(profile::MakeProfiles),
    Features(features::Features),
    Cluster(cluster::Cluster),
    Info(info::Info),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Predict(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Cv(command) => command.run(console),
            Self::Profile(command) => command.run(console),
            Self::Features(command) => command.run(console),
            Self::Cluster(command) => command.run(console),
            Self::Info(command) => command.run(console),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
