use std::path::PathBuf;

use protclass::{
    Context, CrossValidation, Method, ModelParams, TrainingSet,
    features::spectrum::Spectrum,
    model::{Evaluation, Vote},
};

use crate::{header, row};

/// The experiments of Chang et al. 2013 and of Mei and Fei 2010, as Markdown tables
#[derive(clap::Args)]
pub(crate) struct Papers {
    /// A folder of files SET.fasta.gz, with headers `>id class=LABEL; fold=K;`
    data: PathBuf,

    /// The sets that the methods are compared on
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "archaea,human_kinases,gram_positive,gram_negative,prokaryotes_30id,subnuclear"
    )]
    sets: Vec<String>,

    /// The sets that each spectrum is also tried on alone
    #[arg(long, value_delimiter = ',', default_value = "subnuclear")]
    single: Vec<String>,
}

impl Papers {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        header(&[
            "Set",
            "1-NN",
            "CS: coverage, precision",
            "CS by majority",
            "CS+1-NN",
            "CS+1-NN by majority",
            "PLSA + SVM",
            "Seconds: CA, PLSA",
            "SpectrumKernel+ I",
            "II",
        ]);
        for name in &self.sets {
            self.on(name, |run| {
                let of = ModelParams::new;
                let sets = |vote| {
                    run(of(Method::Cs).with_vote(vote)).map(|found| {
                        format!("{:.3}, {:.3}", found.metrics.coverage, found.metrics.precision)
                    })
                };
                let (ca, plsa) = (run(of(Method::Cs1nn))?, run(of(Method::PlsaSvm))?);
                row([
                    name.clone(),
                    accuracy(&run(of(Method::Knn).with_k(1))?),
                    sets(Vote::Unanimous)?,
                    sets(Vote::Majority)?,
                    accuracy(&ca),
                    accuracy(&run(of(Method::Cs1nn).with_vote(Vote::Majority))?),
                    accuracy(&plsa),
                    format!("{:.1}, {:.1}", ca.elapsed.as_secs_f64(), plsa.elapsed.as_secs_f64()),
                    accuracy(&run(of(Method::Spectrum1))?),
                    accuracy(&run(of(Method::Spectrum2))?),
                ]);
                Ok(())
            })?;
        }
        for name in &self.single {
            header(&[&format!("Alphabet, on {name}"), "k = 1", "2", "3", "4", "5", "6"]);
            self.on(name, |run| {
                for spectra in
                    Spectrum::kernel_plus_2().chunk_by(|a, b| a.alphabet() == b.alphabet())
                {
                    let mut cells =
                        vec![spectra[0].alphabet().name().unwrap_or_default().to_string()];
                    for spectrum in spectra.chunks(1) {
                        cells.push(accuracy(&run(
                            ModelParams::new(Method::Spectrum1).with_spectra(spectrum.to_vec())
                        )?));
                    }
                    cells.resize(7, String::new());
                    row(cells);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn on(
        &self,
        name: &str,
        experiment: impl FnOnce(&Run) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (set, context) =
            (TrainingSet::read(self.data.join(format!("{name}.fasta.gz")))?, Context::default());
        let validation = CrossValidation::new(&set, set.given_folds("fold")?, &context)?;
        experiment(&|params| Ok(validation.run(&params)?))
    }
}

type Run<'a> = dyn Fn(ModelParams) -> anyhow::Result<Evaluation> + 'a;

fn accuracy(evaluation: &Evaluation) -> String {
    format!("{:.4}", evaluation.metrics.accuracy)
}
