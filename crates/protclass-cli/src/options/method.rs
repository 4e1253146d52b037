use std::{error::Error, fmt::Display, str::FromStr};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use protclass::{
    Method, ModelParams,
    features::spectrum::Spectrum,
    model::{Tuning, Vote},
};

use super::MapOptions;
use crate::console::Console;

/// Parses one of the library's named choices, and lists them in the help.
pub(crate) fn one_of<T>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Display + Send + Sync + FromStr<Err: Error + Send + Sync + 'static> + 'static,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|word| word.parse::<T>())
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Method settings")]
pub(crate) struct MethodOptions {
    /// How a compact set votes in cs and cs-1nn
    #[arg(long, value_parser = one_of(Vote::ALL, Vote::name), default_value_t)]
    vote: Vote,

    /// The neighbours that vote in knn; of a list, the best is chosen [default: 5]
    #[arg(short, long, value_name = "N,..", value_delimiter = ',')]
    k: Vec<usize>,

    /// The SVM's C; of a list, the best is chosen [default: the method's own]
    #[arg(long, value_name = "C,..", value_delimiter = ',')]
    cost: Vec<f64>,

    /// Keep this many axes, whatever they explain; of a list, the best is chosen
    #[arg(long, value_name = "N,..", value_delimiter = ',')]
    axes: Vec<usize>,

    /// Also choose those of k, C and axes that are not given. Choices are made by cross-validation
    /// inside the training proteins
    #[arg(long)]
    tune: bool,

    /// Use the k-mers of this alphabet up to length K, in place of the method's spectra; repeat for
    /// more. An alphabet is groups of residues, as in 'AGPST C DENQ FWY HKR ILMV:3', or one of
    /// cat-20, cat-4, cat-7, ms, lesk, F-Ic4, Murphy-10, Murphy-8, Dayhoff-6
    #[arg(long, value_name = "ALPHABET[:K]", value_parser = spectra)]
    alphabet: Vec<Vec<Spectrum>>,

    /// The kernel of each spectrum
    #[arg(long, value_parser = ["gaussian", "linear"], default_value = "gaussian")]
    kernel: String,

    /// Learn the weights of the kernels by centred alignment
    #[arg(long)]
    learn_weights: bool,

    /// Weigh each class inversely to its size in the SVM
    #[arg(long)]
    balanced: bool,

    /// The topics of plsa-svm
    #[arg(long, value_name = "N", default_value_t = ModelParams::default().topics)]
    topics: usize,

    /// The gigabytes that the SVM's kernel values may take in training
    #[arg(long, value_name = "GB", default_value_t = ModelParams::default().memory_budget as f64 / 1e9)]
    #[arg(value_parser = positive)]
    memory: f64,

    /// The seed of folds and of the topic model
    #[arg(long, default_value_t = 0)]
    pub(crate) seed: u64,

    #[command(flatten)]
    map: MapOptions,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&value| value > 0.0).ok_or("expected a positive number")
}

fn spectra(text: &str) -> anyhow::Result<Vec<Spectrum>> {
    let (alphabet, k) = text.rsplit_once(':').unwrap_or((text, "3"));
    Ok(Spectrum::up_to(alphabet.parse()?, k.trim().parse()?)?)
}

impl MethodOptions {
    pub(crate) fn note_unused_by(&self, methods: &[Method], console: &Console) {
        use Method::{Cs, Cs1nn, Ensemble, Knn, PlsaSvm, Spectrum1, Spectrum2};
        let svms = [Ensemble, Spectrum1, Spectrum2, PlsaSvm];
        for (option, given, users) in [
            ("-k", !self.k.is_empty(), &[Knn][..]),
            ("--vote", self.vote != Vote::default(), &[Cs, Cs1nn]),
            ("--axes", !self.axes.is_empty(), &[Ensemble, Cs, Cs1nn, Knn]),
            ("--topics", self.topics != ModelParams::default().topics, &[PlsaSvm]),
            ("--cost", !self.cost.is_empty(), &svms),
            ("--balanced", self.balanced, &svms),
            ("--learn-weights", self.learn_weights, &svms),
            ("--alphabet", !self.alphabet.is_empty(), &svms[..3]),
            ("--kernel", self.kernel == "linear" && self.alphabet.is_empty(), &svms[1..3]),
        ] {
            if given && !methods.iter().any(|method| users.contains(method)) {
                let names: Vec<&str> = users.iter().map(|method| method.name()).collect();
                console.note(format_args!(
                    "{option} has no effect here: it is for --method {}.",
                    names.join(", ")
                ));
            }
        }
    }

    pub(crate) fn params(&self, method: Method) -> ModelParams {
        fn given_or<T: Clone>(given: &[T], otherwise: Vec<T>) -> Vec<T> {
            if given.is_empty() { otherwise } else { given.to_vec() }
        }
        let rest = if self.tune { Tuning::broad() } else { Tuning::default() };
        let tuning = Tuning::default()
            .with_k(given_or(&self.k, rest.k))
            .with_cost(given_or(&self.cost, rest.cost))
            .with_axes(given_or(&self.axes, rest.axes));
        let mut params = ModelParams::new(method)
            .with_map(self.map.params())
            .with_vote(self.vote)
            .with_tuning(tuning)
            .with_linear(self.kernel == "linear")
            .with_learn_weights(self.learn_weights)
            .with_balanced(self.balanced)
            .with_topics(self.topics)
            .with_memory_budget((self.memory * 1e9) as u64)
            .with_seed(self.seed);
        params.spectra = (!self.alphabet.is_empty()).then(|| self.alphabet.concat());
        params
    }
}
