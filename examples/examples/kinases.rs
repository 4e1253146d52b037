//! The case study of Chang et al. (2013): kinases by group, then one group by family, with a
//! correspondence analysis of its own.
//!
//!     cargo run --release --example kinases -- kinases.fasta plots [GROUP [GROUP_FIELD FAMILY_FIELD]]
//!
//! The headers are like `>AKT1_human class=AGC; family=Akt;`. The group is AGC unless another is named.

use std::{fs, path::Path};

use anyhow::{bail, ensure};
use protclass::{
    Context, CrossValidation, Method, ModelParams, Protein, TrainingSet,
    io::{
        fasta,
        labels::{LabelSource, header_field},
    },
    report::{
        distinct_signatures,
        plot::{self, MapPlot},
    },
};

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (path, folder, group, fields) =
        match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [path, folder] => (path, folder, "AGC", ["class", "family"]),
            [path, folder, group] => (path, folder, group, ["class", "family"]),
            [path, folder, group, coarse, fine] => (path, folder, group, [coarse, fine]),
            _ => bail!("usage: kinases FASTA FOLDER [GROUP [GROUP_FIELD FAMILY_FIELD]]"),
        };
    let (kinases, folder) = (fasta::read(path)?, Path::new(folder));
    let in_group = |kinase: &&Protein| header_field(kinase, fields[0]) == Some(group);
    let members: Vec<Protein> = kinases.iter().filter(in_group).cloned().collect();
    ensure!(!members.is_empty(), "no header has {}={group}", fields[0]);

    fs::create_dir_all(folder)?;
    study("Kinases by group", kinases, fields[0], &folder.join("groups"))?;
    study(&format!("{group} kinases by family"), members, fields[1], &folder.join("families"))
}

/// Prints the accuracy and the signatures of the classes in a header field, and draws them.
fn study(title: &str, proteins: Vec<Protein>, field: &str, stem: &Path) -> anyhow::Result<()> {
    let labels = LabelSource::Header(field.into()).labels(&proteins)?;
    let set = TrainingSet::new(proteins, labels)?;
    println!("{title}: {} proteins in {} classes", set.proteins().len(), set.classes().len());

    let context = Context::default();
    let validation = CrossValidation::new(&set, set.stratified_folds(5, 0)?, &context)?;
    for method in [Method::Cs1nn, Method::Ensemble] {
        let metrics = validation.run(&ModelParams::new(method))?.metrics;
        println!("  accuracy of {method} in five folds: {:.3}", metrics.accuracy);
        fs::write(stem.with_extension(format!("{method}.svg")), plot::confusion(&metrics))?;
    }

    let model = ModelParams::new(Method::Cs1nn).fit(&set)?;
    for class in distinct_signatures(&model, 5)? {
        let terms: Vec<String> = class.terms.iter().map(|found| found.term.to_string()).collect();
        println!("  {:10} {}", class.class, terms.join(" "));
    }
    let biplot = MapPlot::new(&model).with_signatures(2).with_title(title);
    Ok(fs::write(stem.with_extension("biplot.svg"), biplot.to_svg()?)?)
}
