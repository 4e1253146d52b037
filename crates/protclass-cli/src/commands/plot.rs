use std::{io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use protclass::{
    Model, Prediction, Protein,
    io::fasta::Reader,
    report::plot::{self, MapPlot},
};

use super::explain::Calls;
use crate::{
    console::Console,
    options::{ModelOptions, Output},
};

/// About as many terms as a biplot has room for.
const BIPLOT_TERMS: usize = 30;

/// Draw a model's map, biplot, scree plot or compact sets as SVG
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  protclass plot biplot --model gram-negative -o biplot.svg
  protclass plot map --model kinases.model --axes 2,3 --queries new.fasta -o map.svg
  protclass plot tree --model kinases.model --id AKT1_human -o tree.svg")]
pub(crate) struct Plot {
    /// What to draw
    kind: Kind,

    #[command(flatten)]
    model: ModelOptions,

    /// The horizontal and the vertical axis of a map or biplot [default: 1,2]
    #[arg(long, value_name = "X,Y", value_parser = axes)]
    axes: Option<[usize; 2]>,

    /// The terms for each class in a biplot [default: up to 6, fewer with many classes]
    #[arg(short = 'n', long, value_name = "N")]
    terms: Option<usize>,

    /// Classify these proteins and add them to the picture
    #[arg(long, value_name = "FASTA")]
    queries: Option<PathBuf>,

    /// The protein of a tree: one of the queries, or else a reference. On a map, the queries to show
    #[arg(long, value_name = "ID", required_if_eq("kind", "tree"))]
    id: Vec<String>,

    #[command(flatten)]
    output: Output,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    /// The references by class
    Map,
    /// The same with each class's signature terms
    Biplot,
    /// The inertia on each axis
    Scree,
    /// The compact sets around one protein
    Tree,
}

impl Plot {
    pub(crate) fn run(self, console: &Console) -> anyhow::Result<()> {
        self.check()?;
        let mut output = self.output.create(self.model.inputs().chain(self.queries.as_deref()))?;
        let svg = match self.queries.as_ref().map(Reader::open).transpose()? {
            None => {
                // The model comes first, and without queries it needs no database.
                let name = self.model.inputs().next().context("no model is named")?;
                self.draw(&ModelOptions::load(name, console)?, &[], &[])?
            }
            Some(reader) => {
                let (model, context) = self.model.open(console)?;
                let (proteins, predictions) =
                    Calls::new(&model, &context, reader, &self.id, 0.0).all(usize::MAX)?;
                self.draw(&model, &proteins, &predictions)?
            }
        };
        output.write_all(svg.as_bytes())?;
        Ok(output.commit()?)
    }

    /// Refuses options that would do nothing.
    fn check(&self) -> anyhow::Result<()> {
        let (kind, is_map) = (self.kind, matches!(self.kind, Kind::Map | Kind::Biplot));
        ensure!(is_map || self.axes.is_none(), "--axes is for a map or a biplot");
        ensure!(kind == Kind::Biplot || self.terms.is_none(), "--terms is for a biplot");
        ensure!(kind != Kind::Scree || self.queries.is_none(), "a scree plot takes no --queries");
        ensure!(kind != Kind::Tree || self.id.len() == 1, "a tree takes one --id");
        let has_use = kind == Kind::Tree || self.queries.is_some();
        ensure!(has_use || self.id.is_empty(), "--id is for a tree, or to choose among --queries");
        let extension = self.output.output.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(
            !["png", "pdf", "jpg", "jpeg"].iter().any(|&other| extension == other),
            "plots are SVG: end the name in .svg, and convert the file with a tool such as rsvg-convert"
        );
        Ok(())
    }

    fn draw(
        &self,
        model: &Model,
        proteins: &[Protein],
        predictions: &[Prediction],
    ) -> anyhow::Result<String> {
        let map = MapPlot::new(model).with_queries(proteins, predictions);
        let map = match self.axes {
            Some(axes) => map.with_axes(axes),
            None => map,
        };
        let terms = self.terms.unwrap_or((BIPLOT_TERMS / model.classes().len()).clamp(1, 6));
        Ok(match (self.kind, proteins) {
            (Kind::Map, _) => map.to_svg()?,
            (Kind::Biplot, _) => map.with_signatures(terms).to_svg()?,
            (Kind::Scree, _) => plot::scree(model)?,
            (Kind::Tree, []) => plot::tree_around_reference(model, &self.id[0])?,
            (Kind::Tree, [protein]) => plot::tree_around_query(model, protein, &predictions[0])?,
            (Kind::Tree, _) => anyhow::bail!(
                "{} of the queries go by '{}', and a tree is of one",
                proteins.len(),
                self.id[0]
            ),
        })
    }
}

fn axes(text: &str) -> Result<[usize; 2], &'static str> {
    let pair = text.split_once(',').and_then(|(x, y)| Some([x.parse().ok()?, y.parse().ok()?]));
    pair.ok_or("expected two axes, such as 1,3")
}
