//! One file for each command.

mod cluster;
mod cv;
mod explain;
mod features;
mod info;
mod manual;
mod plot;
mod predict;
mod profile;
mod signatures;
mod split;
mod train;

use crate::console::Console;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Predict(predict::Predict),
    Explain(explain::Explain),
    Train(train::Train),
    Cv(cv::Cv),
    Signatures(signatures::Signatures),
    Plot(plot::Plot),
    Profile(profile::MakeProfiles),
    Features(features::Features),
    Cluster(cluster::Cluster),
    Info(info::Info),
    Split(split::Split),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Predict(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Cv(command) => command.run(console),
            Self::Signatures(command) => command.run(console),
            Self::Plot(command) => command.run(console),
            Self::Profile(command) => command.run(console),
            Self::Features(command) => command.run(console),
            Self::Cluster(command) => command.run(console),
            Self::Info(command) => command.run(console),
            Self::Split(command) => command.run(console),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
