//! Homology among the references, from one search of all against all.

use petgraph::unionfind::UnionFind;
use protclass_search::{Hit, Index};
use protclass_seq::Protein;

use super::search_params;
use crate::{
    Context,
    batch::once,
    corpus::Training,
    error::Result,
    homology::{CLOSE_IDENTITY, is_close},
};

/// The hits kept for each reference, so that enough are left when some references are held out.
const KEPT: usize = 40;
/// Queries at a time. Their alignments are dropped before the next are made.
const CHUNK: usize = 4096;
/// No family may have more than this share of the references, or no even folds could be made.
const LARGEST_FAMILY: f64 = 0.05;

/// What the ensemble uses of a hit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Link {
    pub(super) target: usize,
    pub(super) bits: f64,
    /// The identity times the smaller coverage.
    pub(super) closeness: f64,
    close: bool,
}

impl Link {
    pub(super) fn to(self, target: usize) -> Self {
        Self { target, ..self }
    }
}

impl From<&Hit> for Link {
    fn from(hit: &Hit) -> Self {
        Self {
            target: hit.target,
            bits: hit.bit_score.into(),
            closeness: (hit.identity * hit.query_coverage.min(hit.target_coverage)).into(),
            close: is_close(hit, CLOSE_IDENTITY),
        }
    }
}

/// Each of `groups` has its own quota of hits.
fn search(proteins: &[&Protein], groups: &[usize], context: &Context) -> Result<Vec<Vec<Link>>> {
    let others = groups.iter().max().map_or(1, |&last| last.max(1));
    let params = search_params().with_max_hits(KEPT.div_ceil(others) + 1);
    let index = Index::new(proteins.iter().map(|&protein| protein.clone()), &params)?;
    let progress = context.stage("searching for homologues", proteins.len());
    let mut links = Vec::with_capacity(proteins.len());
    for queries in proteins.chunks(CHUNK) {
        let hits = index.search_grouped(queries, groups)?;
        links.extend(hits.iter().map(|hits| hits.iter().map(Link::from).collect()));
        progress(queries.len());
    }
    Ok(links)
}

/// The links of each of some references to the others, best first. Targets are positions in `sample`.
pub(super) fn among(training: &Training, sample: &[usize]) -> Result<Vec<Vec<Link>>> {
    let (corpus, context) = (training.corpus, training.context());
    let rows: Vec<usize> = sample.iter().map(|&reference| training.rows[reference]).collect();
    if sample.len() < training.len() {
        let proteins: Vec<&Protein> = rows.iter().map(|&row| corpus.batch.proteins[row]).collect();
        let all = search(&proteins, &vec![0; rows.len()], context)?;
        return Ok(within(&all, &(0..rows.len()).collect::<Vec<_>>()));
    }
    // One search serves all folds and all settings that are tried. With a quota for each fold, a
    // test protein never crowds out a training protein.
    let proteins = &corpus.batch.proteins;
    let groups = if corpus.folds.is_empty() { &vec![0; proteins.len()] } else { &corpus.folds };
    let all = once(&corpus.links, || search(proteins, groups, context))?;
    Ok(within(all, &rows))
}

/// The links between different ones of the ascending `rows`, renumbered by position there.
fn within(all: &[Vec<Link>], rows: &[usize]) -> Vec<Vec<Link>> {
    let renumbered = |link: &Link| Some(link.to(rows.binary_search(&link.target).ok()?));
    let of_row = |&row: &usize| {
        all[row].iter().filter(|link| link.target != row).filter_map(renumbered).collect()
    };
    rows.iter().map(of_row).collect()
}

/// A family number for each reference. The strongest links are followed first.
pub(super) fn families(links: &[Vec<Link>]) -> Vec<usize> {
    let pairs = links
        .iter()
        .enumerate()
        .flat_map(|(query, links)| links.iter().map(move |link| (query, link)));
    let mut pairs: Vec<_> = pairs.filter(|(_, link)| link.close).collect();
    pairs.sort_by(|a, b| b.1.bits.total_cmp(&a.1.bits));
    let largest = (LARGEST_FAMILY * links.len() as f64) as usize;
    let (mut families, mut sizes) = (UnionFind::new(links.len()), vec![1; links.len()]);
    for (query, link) in pairs {
        let size = sizes[families.find_mut(query)] + sizes[families.find_mut(link.target)];
        if size <= largest && families.union(query, link.target) {
            sizes[families.find_mut(query)] = size;
        }
    }
    families.into_labeling()
}
