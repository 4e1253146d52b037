//! Classifies protein sequences offline, learns any labels, and shows the evidence for each call.
//!
//! ```
//! # #[cfg(feature = "model")] {
//! use protclass::{ModelParams, Protein};
//!
//! // `TrainingSet::read("labelled.fasta")?` reads headers such as `>id class=LABEL;`.
//! let set = protclass::model::example::training_set();
//! let model = ModelParams::default().fit(&set)?;
//!
//! let query = Protein::new("query", "MLIVFALLVAGFLIVAMLAFVIGLLSIVMAFLWLTIVGALF".parse()?);
//! let prediction = model.predict(&[query])?.remove(0);
//! assert_eq!(prediction.label.as_deref(), Some("greasy"));
//! println!("{:?} by {}", prediction.confidence(), prediction.evidence);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module is a crate of its own, `protclass-NAME`, behind the cargo feature of that name. The
//! default feature, `model`, brings all but the last three.
//!
//! | Module | What it does |
//! |---|---|
//! | `model` | training, prediction, cross-validation and model files |
//! | `seq`, `io` | proteins and profiles; FASTA, label tables, PSSMs and A3M |
//! | `search`, `profile` | homology search; profiles from it, from PSI-BLAST or from files |
//! | `features` | gapped dipeptides, k-mer spectra and sorting signals |
//! | `ca`, `plsa` | correspondence analysis and topics of any table |
//! | `compact`, `knn`, `svm` | compact sets, nearest neighbours and kernel machines on any data |
//! | `eval`, `math` | folds and metrics; matrix views and vector kernels |
//! | `psortdb` | the built-in location models, whose data is under the GPL |
//! | `report` | explanations, plots and the HTML report |
//! | `embed` | ESM-2 embeddings |
//!
//! Nothing here prints or exits. Parallel work runs in the caller's rayon pool, and its results
//! don't depend on the number of threads.

#[cfg(feature = "ca")]
#[doc(inline)]
pub use protclass_ca as ca;
#[cfg(feature = "compact")]
#[doc(inline)]
pub use protclass_compact as compact;
#[cfg(feature = "embed")]
#[doc(inline)]
pub use protclass_embed as embed;
#[cfg(feature = "eval")]
#[doc(inline)]
pub use protclass_eval as eval;
#[cfg(feature = "features")]
#[doc(inline)]
pub use protclass_features as features;
#[cfg(feature = "io")]
#[doc(inline)]
pub use protclass_io as io;
#[cfg(feature = "knn")]
#[doc(inline)]
pub use protclass_knn as knn;
#[doc(inline)]
pub use protclass_math as math;
#[cfg(feature = "model")]
#[doc(inline)]
pub use protclass_model as model;
#[cfg(feature = "plsa")]
#[doc(inline)]
pub use protclass_plsa as plsa;
#[cfg(feature = "profile")]
#[doc(inline)]
pub use protclass_profile as profile;
#[cfg(feature = "psortdb")]
#[doc(inline)]
pub use protclass_psortdb as psortdb;
#[cfg(feature = "report")]
#[doc(inline)]
pub use protclass_report as report;
#[cfg(feature = "search")]
#[doc(inline)]
pub use protclass_search as search;
#[doc(inline)]
pub use protclass_seq as seq;
#[cfg(feature = "svm")]
#[doc(inline)]
pub use protclass_svm as svm;

#[cfg(feature = "model")]
pub use protclass_model::{
    Context, CrossValidation, Evidence, Method, Model, ModelError, ModelParams, Prediction,
    TrainingSet,
};
#[cfg(feature = "psortdb")]
pub use protclass_psortdb::BuiltIn;
pub use protclass_seq::{Profile, Protein, Sequence};
