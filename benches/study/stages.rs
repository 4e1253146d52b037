use std::path::{Path, PathBuf};

use protclass::{
    Protein,
    ca::CaParams,
    compact::CompactTree,
    features::{
        gapped::GappedDipeptides,
        spectrum::{self, Spectrum},
    },
    io::fasta,
    knn::Knn,
    math::Table,
    profile::{ProfileParams, Profiler},
    search::SearchParams,
    svm::{KernelParams, Samples},
};
use protclass_benches::inputs;
use serde_json::{Value, json};

use crate::{fastest, timed, trees};

#[derive(clap::Subcommand)]
pub(crate) enum Stage {
    /// Features and CA; writes table.f32 and points.f32, row after row, into a folder
    Map { fasta: PathBuf, folder: PathBuf, pssm_dir: Option<PathBuf> },
    /// The sum of the 25 spectrum kernels
    Kernels { fasta: PathBuf },
    /// The compact-set tree, and the nearest neighbours of every fourth point among the rest
    Points { points: PathBuf, axes: usize },
    /// The compact-set tree of made-up points
    ManyPoints { count: usize },
    /// Trees of a distance matrix, ours and the peers'
    Matrix { points: usize },
    /// Trees of a random graph, ours and the peers'
    Edges { points: usize, edges: usize },
    /// Each query's best e-value
    Search {
        fasta: PathBuf,
        db: PathBuf,
        #[arg(long)]
        sensitive: bool,
    },
}

impl Stage {
    pub(crate) fn run(self) -> anyhow::Result<Value> {
        match self {
            Self::Map { fasta, folder, pssm_dir } => map(&fasta::read(fasta)?, &folder, pssm_dir),
            Self::Kernels { fasta } => kernels(&fasta::read(fasta)?),
            Self::Points { points: path, axes } => {
                let values = std::fs::read(path)?
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&bytes| f32::from_le_bytes(bytes))
                    .collect();
                points(&Table::from_vec(axes, values)?)
            }
            Self::ManyPoints { count } => {
                let points = inputs::points(count, 70, 1);
                let (tree, seconds) = timed(|| CompactTree::from_points(points.view()));
                Ok(json!({ "seconds": seconds, "sets": tree?.sets().len() }))
            }
            Self::Matrix { points } => trees::matrix(points),
            Self::Edges { points, edges } => trees::edges(points, edges),
            Self::Search { fasta, db, sensitive } => search(&fasta, &db, sensitive),
        }
    }
}

fn map(proteins: &[Protein], folder: &Path, pssm_dir: Option<PathBuf>) -> anyhow::Result<Value> {
    let profiler = pssm_dir
        .map_or_else(Profiler::default, |dir| Profiler::folder(dir, ProfileParams::default()));
    let (table, features) = fastest(|| {
        profiler
            .profiles(proteins, &|_| ())
            .map(|profiles| GappedDipeptides::default().table(proteins, &profiles))
    });
    let table = table?;
    let (fitted, seconds) = fastest(|| {
        CaParams::default().fit(table.view()).and_then(|ca| Ok((ca.project(table.view())?, ca)))
    });
    let (points, ca) = fitted?;
    for (name, table) in [("table.f32", &table), ("points.f32", &points)] {
        let mut file = std::fs::File::create(folder.join(name))?;
        for row in table.rows() {
            std::io::Write::write_all(
                &mut file,
                &row.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>(),
            )?;
        }
    }
    Ok(
        json!({ "features": features, "ca": seconds, "axes": ca.axes(), "eigenvalue": ca.eigenvalues()[0] }),
    )
}

fn kernels(proteins: &[Protein]) -> anyhow::Result<Value> {
    let (gram, seconds) = fastest(|| {
        let samples = Samples::default()
            .with_counts(spectrum::count(&Spectrum::kernel_plus_1(), proteins))?;
        KernelParams::default()
            .fit(&samples, &(0..proteins.len()).collect::<Vec<_>>())?
            .gram(&samples, &|_| ())
    });
    Ok(json!({ "seconds": seconds, "value": gram?.get(0, 1) }))
}

fn points(points: &Table<f32>) -> anyhow::Result<Value> {
    let (tree, tree_seconds) = fastest(|| CompactTree::from_points(points.view()));
    let tree = tree?;
    let separations: f64 = (0..points.nrows())
        .filter_map(|point| tree.leaf(point))
        .map(|leaf| leaf.separation())
        .sum();
    let (queries, references): (Vec<usize>, Vec<usize>) =
        (0..points.nrows()).partition(|row| row % 4 == 0);
    let (queries, references) = (points.select(&queries), points.select(&references));
    let (nearest, knn_seconds) =
        fastest(|| Knn::new(references.view())?.nearest(queries.view(), 5));
    let distances: f64 = nearest?.iter().flatten().map(|near| near.distance).sum();
    Ok(
        json!({ "tree": tree_seconds, "separations": separations, "knn": knn_seconds, "distances": distances }),
    )
}

fn search(queries: &Path, db: &Path, sensitive: bool) -> anyhow::Result<Value> {
    let (proteins, mut failure) = (fasta::read(queries)?, Ok(()));
    let database = fasta::Reader::open(db)?
        .map_while(|protein| protein.map_err(|error| failure = Err(error)).ok());
    let params = if sensitive { SearchParams::sensitive() } else { SearchParams::default() };
    let hits = params.search(&proteins, database)?;
    failure?;
    let best = proteins
        .iter()
        .zip(&hits)
        .filter_map(|(protein, hits)| Some((protein.id.clone(), json!(hits.first()?.evalue))));
    Ok(Value::Object(best.collect()))
}
