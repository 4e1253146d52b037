//! The methods, and the one list of them.

mod ensemble;
mod machine;
mod neighbours;
mod space;
mod spectrum;
mod topics;

use serde::{Deserialize, Serialize};

use crate::{
    ModelParams, Prediction, Reference, batch::Batch, corpus::Training, error, named::named_enum,
};
pub(crate) use ensemble::Link;
pub(crate) use space::Space;

named_enum! {
    /// A way to classify proteins.
    ///
    /// ```
    /// use protclass_model::Method;
    ///
    /// assert_eq!("cs-1nn".parse::<Method>()?, Method::Cs1nn);
    /// # Ok::<(), protclass_model::ModelError>(())
    /// ```
    #[derive(Default)]
    Method {
        /// Labelled homologues, neighbours on the map and a fused-kernel SVM, weighed together.
        #[default]
        Ensemble = "ensemble",
        /// Compact sets, and otherwise the nearest neighbour (Chang et al. 2013).
        Cs1nn = "cs-1nn",
        /// Compact sets alone, which leave some proteins without a call.
        Cs = "cs",
        /// The vote of the k nearest neighbours.
        Knn = "knn",
        /// SpectrumKernel+ I, an SVM on 25 k-mer spectra (Mei and Fei 2010).
        Spectrum1 = "spectrum-1",
        /// SpectrumKernel+ II, on 34.
        Spectrum2 = "spectrum-2",
        /// PSLDoc: an SVM on the topics of the gapped dipeptides.
        PlsaSvm = "plsa-svm",
    }
}

impl Method {
    /// Whether profiles make a difference to it.
    pub fn uses_profiles(self) -> bool {
        !matches!(self, Self::Spectrum1 | Self::Spectrum2)
    }
}

/// What every fitted method does.
pub(crate) trait Classifier {
    /// Calls usable proteins, each on its own merits.
    fn classify(&self, queries: &Batch, known: Known) -> error::Result<Vec<Prediction>>;

    /// Fails if the parts of a stored method don't fit each other.
    fn check(&self, known: Known) -> error::Result<()>;

    /// Its settings and sizes, for people to read.
    fn facts(&self) -> Vec<(&'static str, String)>;

    fn space(&self) -> Option<&Space> {
        None
    }
}

/// The references that a model was trained on.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub(crate) references: &'a [Reference],
    pub(crate) classes: usize,
}

impl<'a> Known<'a> {
    fn classes_of(self, reference: usize) -> &'a [usize] {
        &self.references[reference].classes
    }

    /// How much of a reference counts for a class.
    fn share(self, reference: usize, class: usize) -> f64 {
        let classes = self.classes_of(reference);
        f64::from(classes.contains(&class)) / classes.len() as f64
    }

    /// The logarithm of each class's share of the references.
    fn log_priors(self) -> Vec<f64> {
        let mut sizes = vec![0.0; self.classes];
        for reference in self.references {
            reference
                .classes
                .iter()
                .for_each(|&class| sizes[class] += (reference.classes.len() as f64).recip());
        }
        sizes.iter().map(|size: &f64| (size.max(0.5) / self.references.len() as f64).ln()).collect()
    }
}

/// Model files store the position of a variant, so new ones go last.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Fitted {
    Ensemble(Box<ensemble::Ensemble>),
    Neighbours(Box<neighbours::Neighbours>),
    Spectrum(Box<spectrum::SpectrumSvm>),
    Topics(Box<topics::TopicSvm>),
}

impl Fitted {
    pub(crate) fn fit(
        params: &ModelParams,
        training: &Training,
        known: Known,
    ) -> error::Result<Self> {
        Ok(match params.method {
            Method::Ensemble => Self::Ensemble(ensemble::fit(params, training, known)?.into()),
            Method::Cs1nn | Method::Cs | Method::Knn => {
                Self::Neighbours(neighbours::fit(params, training, known)?.into())
            }
            Method::Spectrum1 | Method::Spectrum2 => {
                Self::Spectrum(spectrum::fit(params, training)?.into())
            }
            Method::PlsaSvm => Self::Topics(topics::fit(params, training)?.into()),
        })
    }

    pub(crate) fn classifier(&self) -> &dyn Classifier {
        match self {
            Self::Ensemble(method) => &**method,
            Self::Neighbours(method) => &**method,
            Self::Spectrum(method) => &**method,
            Self::Topics(method) => &**method,
        }
    }
}
