//! Training, prediction, cross-validation and model files: one path for every method of protclass.
//!
//! A [`TrainingSet`] and [`ModelParams`] make a [`Model`], which gives each protein a
//! [`Prediction`]. [`CrossValidation`] does the same on folds. A [`Context`] adds profiles,
//! embeddings and progress to any of them.
//!
//! ```
//! use protclass_model::ModelParams;
//! use protclass_seq::Protein;
//!
//! let model = ModelParams::default().fit(&protclass_model::example::training_set())?;
//! let query = Protein::new("query", "MLIVFALLVAGFLIVAMLAFVIGLLSIVMAFLWLTIVGALF".parse()?);
//! assert_eq!(model.predict(&[query])?[0].label.as_deref(), Some("greasy"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod context;
mod corpus;
mod cv;
mod embedding;
mod error;
pub mod example;
mod file;
mod homology;
mod map;
mod methods;
mod model;
mod named;
mod output;
mod params;
mod prediction;
mod scaling;
mod stacker;
mod stream;
mod training_set;
mod tuning;

pub use context::{Context, Progress};
pub use cv::{Comparison, CrossValidation, Evaluation, HeldOut, Subset};
#[cfg(feature = "embed")]
pub use embedding::EsmEmbedder;
pub use embedding::{Embedder, EmbeddingSource};
pub use error::ModelError;
pub use file::{FORMAT_VERSION, MAX_MODEL_BYTES};
pub use homology::CLOSE_IDENTITY;
pub use map::{Map, MapParams};
pub use methods::Method;
pub use model::{Model, Reference};
pub use output::{Format, PredictionWriter, Record};
pub use params::{ModelParams, Vote};
pub use prediction::{Evidence, Findings, JoinedSet, MIN_RESIDUES, Prediction, Reason};
pub use protclass_math::Table;
pub use stream::Predictions;
pub use training_set::{MAX_CLASSES, TrainingSet};
pub use tuning::Tuning;
