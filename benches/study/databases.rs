use std::path::PathBuf;

use protclass::{
    Context, CrossValidation, Method, ModelParams, Profile, TrainingSet,
    io::Cache,
    profile::{ProfileParams, Profiler, PsiBlastPreset, Sensitivity},
};

use crate::{header, row, timed};

/// Chang et al.'s study of database size and search sensitivity, as a Markdown table
#[derive(clap::Args)]
pub(crate) struct Databases {
    /// Labelled FASTA files, with headers `>id class=LABEL; fold=K;`
    #[arg(required = true)]
    sets: Vec<PathBuf>,

    /// A FASTA database; repeat for more
    #[arg(long, required = true)]
    db: Vec<PathBuf>,

    /// The searches to try
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "builtin,builtin-normal,psiblast-fast,psiblast-normal"
    )]
    searches: Vec<String>,

    /// Use every Nth protein of each set
    #[arg(long, default_value = "1")]
    every: std::num::NonZeroUsize,
}

impl Databases {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        let folder = tempfile::tempdir()?;
        header(&[
            "Set",
            "Proteins",
            "Database",
            "Search",
            "ms a protein",
            "With a profile",
            "Bits a position",
            "Axes",
            "Accuracy",
        ]);
        for (number, path) in self.sets.iter().enumerate() {
            // A cache for each set: sets may overlap, and a protein met before would take no time.
            let cache = Cache::new(folder.path().join(number.to_string()));
            let set = self.sample(&TrainingSet::read(path)?)?;
            measure(&set, [&stem(path), "none", "none"], Profiler::default())?;
            for db in &self.db {
                for search in &self.searches {
                    let profiler = match search.as_str() {
                        "builtin" => Profiler::search(db, ProfileParams::default()),
                        "builtin-normal" => Profiler::search(
                            db,
                            ProfileParams::default().with_sensitivity(Sensitivity::Sensitive),
                        ),
                        "psiblast-fast" => Profiler::psiblast(db, PsiBlastPreset::Fast),
                        "psiblast-normal" => Profiler::psiblast(db, PsiBlastPreset::Normal),
                        other => anyhow::bail!("there is no search '{other}'"),
                    };
                    measure(
                        &set,
                        [&stem(path), &stem(db), search],
                        profiler.with_cache(cache.clone()),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn sample(&self, set: &TrainingSet) -> anyhow::Result<TrainingSet> {
        let names =
            set.labels().iter().map(|labels| labels.iter().map(|&class| &set.classes()[class]));
        let proteins = set.proteins().iter().step_by(self.every.get()).cloned().collect();
        Ok(TrainingSet::new(proteins, names.step_by(self.every.get()))?)
    }
}

fn stem(path: &std::path::Path) -> String {
    path.file_prefix().unwrap_or_default().to_string_lossy().into()
}

fn measure(
    set: &TrainingSet,
    [name, db, search]: [&str; 3],
    profiler: Profiler,
) -> anyhow::Result<()> {
    let count = set.proteins().len();
    // Hashing and formatting the database happen once for all runs, so they are not timed.
    profiler.profiles(
        &[protclass::Protein::new("warm-up", "MKKIACLSALAAVLAFTAGTSVAATSTVTGG".parse()?)],
        &|_| (),
    )?;
    let (profiles, seconds) = timed(|| profiler.profiles(set.proteins(), &|_| ()));
    let profiles: Vec<Profile> = profiles?.into_iter().flatten().collect();
    let information = profiles.iter().fold(0.0, |sum, profile| sum + profile.mean_information())
        / profiles.len().max(1) as f32;
    let context = Context::default().with_profiler(profiler);
    let found = CrossValidation::new(set, set.given_folds("fold")?, &context)?
        .run(&ModelParams::new(Method::Cs1nn))?;
    row([
        name.into(),
        count.to_string(),
        db.into(),
        search.into(),
        format!("{:.1}", 1e3 * seconds / count as f64),
        profiles.len().to_string(),
        format!("{information:.2}"),
        (found.axes.iter().sum::<usize>() / found.axes.len()).to_string(),
        format!("{:.4}", found.metrics.accuracy),
    ]);
    Ok(())
}
