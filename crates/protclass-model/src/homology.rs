//! Homology between the proteins of a training set.

use petgraph::unionfind::UnionFind;
use protclass_eval::Folds;
use protclass_search::{Hit, Index, SearchParams};
use protclass_seq::Protein;

use crate::{
    Context,
    error::{Result, in_range},
};

/// The identity from which cross-validation calls a homologue close.
pub const CLOSE_IDENTITY: f64 = 0.3;

pub(crate) fn is_close(hit: &Hit, identity: f64) -> bool {
    hit.identity >= identity as f32 && hit.query_coverage.max(hit.target_coverage) >= 0.5
}

/// A group number for each protein, shared along every chain of close homologues.
pub(crate) fn groups(proteins: &[Protein], identity: f64, context: &Context) -> Result<Vec<usize>> {
    // Every hit counts: with only the best few, two large families would seem unrelated.
    const HITS_IN_MEMORY: usize = 4_000_000;
    in_range(identity > 0.0 && identity <= 1.0, "the identity", "above 0 and at most 1", identity)?;
    let params = SearchParams::sensitive().with_max_hits(proteins.len());
    let index = Index::new(proteins.iter().cloned(), &params)?;
    let progress = context.stage("grouping homologues", proteins.len());
    let mut groups = UnionFind::new(proteins.len());
    let size = HITS_IN_MEMORY.div_ceil(proteins.len());
    for (chunk, queries) in proteins.chunks(size).enumerate() {
        for (query, hits) in (chunk * size..).zip(index.search(queries)) {
            for hit in hits.iter().filter(|hit| is_close(hit, identity)) {
                groups.union(query, hit.target);
            }
        }
        progress(queries.len());
    }
    Ok(groups.into_labeling())
}

/// Whether each tested protein's best hit among its training proteins is a close homologue.
pub(crate) fn close_in_training(
    proteins: &[Protein],
    folds: &Folds,
    context: &Context,
) -> Result<Vec<bool>> {
    let progress = context.stage("looking for close homologues", folds.splits().len());
    let params = SearchParams::default().with_max_hits(1);
    let mut close = vec![false; proteins.len()];
    for split in folds.splits() {
        let index = Index::new(split.train.iter().map(|&row| proteins[row].clone()), &params)?;
        let queries: Vec<&Protein> = split.test.iter().map(|&row| &proteins[row]).collect();
        for (&row, hits) in split.test.iter().zip(index.search(&queries)) {
            close[row] = hits.iter().any(|hit| is_close(hit, CLOSE_IDENTITY));
        }
        progress(1);
    }
    Ok(close)
}
