//! The report: one page with its style, script and data inside.

mod data;

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, write::GzEncoder};
use protclass_model::Model;
use rayon::prelude::*;
use serde::Serialize;

use crate::{Explanation, ReportError, error::Result};

/// The most proteins in one [`Report`].
pub const MAX_REPORT_PROTEINS: usize = 50_000;

/// Explanations are packed this many together, and the page unpacks only those that are opened.
const PACK: usize = 128;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPTS: [&str; 5] = [
    include_str!("common.js"),
    include_str!("table.js"),
    include_str!("map.js"),
    include_str!("evidence.js"),
    include_str!("main.js"),
];

/// A page with class counts, a table of calls, the map and each protein's evidence. It is one file,
/// and loads nothing from anywhere.
///
/// ```
/// use protclass_report::{Explainer, Report};
///
/// let set = protclass_model::example::training_set();
/// let model = protclass_model::ModelParams::default().fit(&set)?;
/// let predictions = model.predict(set.proteins())?;
/// let explanations = Explainer::new(&model).explain(set.proteins(), &predictions)?;
/// let html = Report::new(&model, &explanations).with_title("My proteins").to_html()?;
/// assert!(html.ends_with("</html>\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Report<'a> {
    model: &'a Model,
    explanations: &'a [Explanation<'a>],
    title: String,
}

impl<'a> Report<'a> {
    /// A report of calls by `model`.
    pub fn new(model: &'a Model, explanations: &'a [Explanation<'a>]) -> Self {
        Self { model, explanations, title: "Protein classes".into() }
    }

    /// Sets the title.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Makes the page.
    pub fn to_html(&self) -> Result<String> {
        if self.explanations.len() > MAX_REPORT_PROTEINS {
            return Err(ReportError::TooManyProteins);
        }
        let overview = data::Overview::new(self)?;
        let (overview, packs) = rayon::join(
            || block("overview", &overview),
            || {
                let packs = self.explanations.par_chunks(PACK).enumerate();
                let blocks = packs.map(|(index, pack)| block(&format!("pack-{index}"), &pack));
                blocks.collect::<io::Result<String>>()
            },
        );
        let scripts = format!("<script type=\"module\">\n{}</script>", SCRIPTS.join("\n"));
        Ok(PAGE.replacen("<!-- style -->", &format!("<style>\n{STYLE}</style>"), 1).replacen(
            "<!-- scripts -->",
            &(overview? + &packs? + &scripts),
            1,
        ))
    }
}

/// JSON, gzipped, in Base64. No text of a user's is in the page in any other form, so none can be
/// taken for markup.
fn block(id: &str, value: &impl Serialize) -> io::Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::new(5));
    packed.write_all(&serde_json::to_vec(value)?)?;
    let text = BASE64_STANDARD.encode(packed.finish()?);
    Ok(format!("<script type=\"application/gzip\" id=\"{id}\">{text}</script>\n"))
}
