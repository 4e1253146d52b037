use std::{fs, path::PathBuf};

use anyhow::Context as _;
use protclass::{
    Profile,
    io::{OutputFile, check_unique_ids, fasta, file_stem, pssm},
};
use rayon::prelude::*;

use crate::{console::Console, options::SearchOptions};

/// Proteins whose profiles are in memory at once.
const BATCH: usize = 10_000;

/// Write a PSSM for each protein, in PSI-BLAST's ASCII layout
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  protclass profile proteome.faa --db uniref50.fasta.gz -o pssms"
)]
#[command(mut_arg("db", |db| db.required(true)))]
pub(crate) struct MakeProfiles {
    /// A protein FASTA file, or `-` for standard input
    fasta: PathBuf,

    /// The folder for the files ID.pssm
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    search: SearchOptions,
}

impl MakeProfiles {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut proteins = fasta::read(&self.fasta)?;
        check_unique_ids(&proteins)?;
        for empty in proteins.extract_if(.., |protein| protein.sequence.is_empty()) {
            console.note(format_args!("{} has no residues, and gets no file.", empty.id));
        }
        let profiler = self.search.profiler();
        profiler.check(&proteins)?;
        fs::create_dir_all(&self.output).with_context(|| self.output.display().to_string())?;
        let progress = console.context().stage("making profiles", proteins.len());
        let mut lacking = 0;
        for batch in proteins.chunks(BATCH) {
            let profiles = profiler.profiles(batch, &progress)?;
            lacking += profiles.iter().filter(|profile| profile.is_none()).count();
            batch.par_iter().zip(profiles).try_for_each(|(protein, profile)| {
                let path = self.output.join(file_stem(&protein.id) + ".pssm");
                let mut file =
                    OutputFile::create(path, [&self.fasta].into_iter().chain(&self.search.db))?;
                pssm::write(
                    &mut file,
                    &profile.unwrap_or_else(|| Profile::from_sequence(&protein.sequence)),
                )?;
                anyhow::Ok(file.commit()?)
            })?;
        }
        console.note(format_args!(
            "Wrote {} profiles. {lacking} proteins have no homologue, so theirs are BLOSUM62 rows.",
            proteins.len()
        ));
        Ok(())
    }
}
