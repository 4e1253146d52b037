//! Protein profiles from a built-in homology search, PSI-BLAST, or a folder of PSSM or A3M files.
//!
//! A [`Profiler`] gives each protein its profile, and its [`ProfileSource`] is what a model
//! remembers. [`ProfileParams`] builds a profile from `H` aligned homologues of `L` residues in
//! O(H²L), with position-based weights (Henikoff and Henikoff 1994, *J. Mol. Biol.* 243:574) and
//! pseudocounts (Altschul et al. 1997, *Nucleic Acids Res.* 25:3389).
//!
//! ```
//! use protclass_profile::{ProfileParams, Profiler};
//! use protclass_seq::Protein;
//!
//! # let folder = tempfile::tempdir()?;
//! # let database = folder.path().join("database.fasta");
//! std::fs::write(&database, ">relative\nMWHCKFYDEPRTNQLIVSGAWCHYFMRDEPKTNQ\n")?;
//! let protein = Protein::new("query", "MWHCKFYDEPRTNQLIVSGAWCHYFMKDEPRTNQ".parse()?);
//!
//! let profiler = Profiler::search(&database, ProfileParams::default());
//! let profiles = profiler.profiles(&[protein], &|_| {})?;
//! assert_eq!(profiles[0].as_ref().map(|profile| profile.len()), Some(34));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod database;
mod encoding;
mod error;
mod folder;
mod params;
mod profiler;
mod psiblast;
mod search;
mod source;

pub use database::DatabaseId;
pub use error::ProfileError;
pub use folder::FileFormats;
pub use params::ProfileParams;
pub use profiler::Profiler;
pub use protclass_io::Cache;
pub use protclass_search::Sensitivity;
pub use psiblast::PsiBlastPreset;
pub use source::ProfileSource;
