use std::{fs, io::Write, path::PathBuf};

use anyhow::Context as _;
use protclass::{
    Context, CrossValidation, Method, TrainingSet,
    eval::Folds,
    io::OutputFile,
    model::{Comparison, Evaluation},
    report::plot,
};

use crate::{
    console::Console,
    options::{Labelled, MethodOptions, Output, SourceOptions, fraction, one_of},
};

/// Estimate how well methods do on labelled proteins, by cross-validation
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass cv kinases.fasta
  protclass cv proteins.fasta --group-identity 0.3 --method ensemble,cs-1nn,spectrum-1")]
pub(crate) struct Cv {
    #[command(flatten)]
    proteins: Labelled,

    /// The method, or several to compare on the same folds
    #[arg(long, value_name = "METHOD,..", value_delimiter = ',')]
    #[arg(value_parser = one_of(Method::ALL, Method::name), default_values_t = [Method::default()])]
    method: Vec<Method>,

    /// The number of folds
    #[arg(long, value_name = "N", default_value_t = 5)]
    folds: usize,

    /// Take the folds from this header field, as in `fold=3;`
    #[arg(long, value_name = "NAME", conflicts_with_all = ["folds", "group_identity"])]
    fold_key: Option<String>,

    /// Test this fold alone, as for a fixed split: --fold-key split --test-fold test
    #[arg(long, value_name = "NAME")]
    test_fold: Option<String>,

    /// Keep proteins of this identity or more in the same fold, to see the accuracy on new families
    #[arg(long, value_name = "SHARE", value_parser = fraction)]
    group_identity: Option<f64>,

    /// Write JSON: an object, or with several methods a list of them
    #[arg(long)]
    json: bool,

    /// Draw each method's confusion matrix and calibration curve as SVG files in this folder
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    sources: SourceOptions,

    #[command(flatten)]
    settings: MethodOptions,
}

impl Cv {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        let mut output = self.output.create(self.proteins.inputs().chain(self.sources.inputs()))?;
        self.sources.check_used_by(&self.method)?;
        self.settings.note_unused_by(&self.method, console);
        let set = self.proteins.read()?;
        if let Some(folder) = &self.plots {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let context = self.sources.context(console)?;
        let mut validation = CrossValidation::new(&set, self.folds(&set, &context)?, &context)?;
        if self.group_identity.is_none() {
            validation = validation.with_homologues()?;
        }
        if validation.without_profile() > 0 {
            console.note(format_args!(
                "{} proteins have no profile, and use their BLOSUM62 rows.",
                validation.without_profile()
            ));
        }
        let run = |&method: &Method| validation.run(&self.settings.params(method));
        let evaluations: Vec<Evaluation> = self.method.iter().map(run).collect::<Result<_, _>>()?;
        match (&evaluations[..], self.json) {
            ([one], false) => write!(output, "{one}")?,
            (several, false) => write!(output, "{}", Comparison::new(several))?,
            ([one], true) => writeln!(output, "{}", serde_json::to_string_pretty(one)?)?,
            (several, true) => writeln!(output, "{}", serde_json::to_string_pretty(several)?)?,
        }
        output.commit()?;
        evaluations.iter().try_for_each(|evaluation| self.draw(evaluation))
    }

    fn draw(&self, evaluation: &Evaluation) -> anyhow::Result<()> {
        let Some(folder) = &self.plots else { return Ok(()) };
        for (name, svg) in [
            ("confusion", plot::confusion(&evaluation.metrics)),
            ("calibration", plot::calibration(&evaluation.calibration)),
        ] {
            let path = folder.join(format!("{}-{name}.svg", evaluation.method));
            let mut file = OutputFile::create(path, self.proteins.inputs())?;
            file.write_all(svg.as_bytes())?;
            file.commit()?;
        }
        Ok(())
    }

    fn folds(&self, set: &TrainingSet, context: &Context) -> anyhow::Result<Folds> {
        let folds = match (&self.fold_key, self.group_identity) {
            (Some(key), _) => set.given_folds(key)?,
            (None, Some(identity)) => {
                set.grouped_folds(identity, self.folds, self.settings.seed, context)?
            }
            (None, None) => set.stratified_folds(self.folds, self.settings.seed)?,
        };
        Ok(match &self.test_fold {
            Some(name) => folds.only(name)?,
            None => folds,
        })
    }
}
