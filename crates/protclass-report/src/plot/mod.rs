//! SVG plots, drawn with kuva. Classes differ in both colour and shape, in colours that colour-blind
//! readers can tell apart.
//!
//! ```
//! use protclass_model::{Context, CrossValidation, Method, ModelParams};
//! use protclass_report::plot;
//!
//! let (set, context) = (protclass_model::example::training_set(), Context::default());
//! let params = ModelParams::new(Method::Cs1nn);
//! let model = params.fit(&set)?;
//! let validation = CrossValidation::new(&set, set.stratified_folds(3, 0)?, &context)?;
//! let evaluation = validation.run(&params)?;
//! let pictures = [
//!     plot::MapPlot::new(&model).with_axes([1, 3]).to_svg()?,
//!     plot::scree(&model)?,
//!     plot::tree_around_reference(&model, "basic-1")?,
//!     plot::tree_around_query(&model, &set.proteins()[0], &model.predict(set.proteins())?[0])?,
//!     plot::confusion(&evaluation.metrics),
//!     plot::calibration(&evaluation.calibration),
//! ];
//! assert!(pictures.iter().all(|svg| svg.starts_with("<svg")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canvas;
mod charts;
mod confusion;
mod labels;
mod map;
mod tree;

pub use charts::{calibration, scree};
pub use confusion::confusion;
pub use map::MapPlot;
pub use tree::{tree_around_query, tree_around_reference};
