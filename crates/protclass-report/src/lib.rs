//! Shows why a model called a protein as it did: in words, in SVG plots and in one HTML page.
//!
//! - [`Explainer`] turns a prediction into an [`Explanation`]. It reads the evidence that the call
//!   was made from and decides nothing anew, in time linear in the protein's length.
//! - [`Report`] puts explanations into a page that works offline.
//! - [`signatures`] lists the gapped dipeptides that mark each class (Chang et al. 2013, PLoS ONE 8,
//!   e75542), and [`plot`] draws them with the proteins.
//!
//! ```
//! use protclass_model::ModelParams;
//! use protclass_report::{Explainer, Report, plot::MapPlot};
//!
//! let set = protclass_model::example::training_set();
//! let model = ModelParams::default().fit(&set)?;
//! let queries = &set.proteins()[..3];
//! let predictions = model.predict(queries)?;
//!
//! let explanations = Explainer::new(&model).explain(queries, &predictions)?;
//! println!("{}", explanations[0]);
//! let html = Report::new(&model, &explanations).to_html()?;
//! let svg = MapPlot::new(&model).with_signatures(5).to_svg()?;
//! assert!(html.starts_with("<!doctype html>") && svg.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod explain;
mod html;
pub mod plot;
mod signature;
mod style;

pub use error::ReportError;
pub use explain::{
    AlignedRows, Cited, CitedSet, Explainer, Explanation, Homologue, Neighbour, Opinion, Pull,
};
pub use html::{MAX_REPORT_PROTEINS, Report};
pub use signature::{ClassSignatures, SignatureTerm, distinct_signatures, signatures};
