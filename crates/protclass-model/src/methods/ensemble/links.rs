//! Homology among the references, from one search of all against all.

use petgraph::unionfind::UnionFind;
use protclass_search::{Hit, Index};

use super::search_params;
use crate::{
    batch::once,
    corpus::{Corpus, Training},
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

/// In cross-validation each fold has its own quota of hits, so that a test protein never crowds out
/// a training protein.
fn search(corpus: &Corpus) -> Result<Vec<Vec<Link>>> {
    let proteins = corpus.set.proteins();
    let groups = if corpus.folds.is_empty() { &vec![0; proteins.len()] } else { &corpus.folds };
    let others = groups.iter().max().map_or(1, |&last| last.max(1));
    let index = Index::new(
        proteins.iter().cloned(),
        &search_params().with_max_hits(KEPT.div_ceil(others) + 1),
    )?;
    let progress = corpus.batch.context.stage("searching for homologues", proteins.len());
    let mut links = Vec::with_capacity(proteins.len());
    for queries in proteins.chunks(CHUNK) {
        links.extend(
            index
                .search_grouped(queries, groups)?
                .iter()
                .map(|hits| hits.iter().map(Link::from).collect()),
        );
        progress(queries.len());
    }
    Ok(links)
}

/// Each reference's links to the others, best first.
pub(super) fn among(training: &Training) -> Result<Vec<Vec<Link>>> {
    let all = once(&training.corpus.links, || search(training.corpus))?;
    let of_reference = |&row: &usize| {
        let others = all[row].iter().filter(|link| link.target != row);
        others
            .filter_map(|link| {
                Some(Link { target: training.rows.binary_search(&link.target).ok()?, ..*link })
            })
            .collect()
    };
    Ok(training.rows.iter().map(of_reference).collect())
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
