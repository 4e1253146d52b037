//! Runs the stages of a search over blocks of the database.

use std::{iter, sync::Arc};

use protclass_seq::{Protein, Sequence};
use rayon::prelude::*;

use crate::{
    Hit, SearchError, SearchParams,
    banded::Aligner,
    candidates::{Shortlists, Target},
    chain::chain,
    filter::{REACH, keep_similar},
    gapped::align_candidates,
    join::{Joiner, MAX_BLOCK_TARGETS},
    preset::Preset,
    queries::Queries,
    ungapped::Extender,
};

/// Blocks are long enough to fill the seed buckets, and short enough to stay in cache.
const BLOCK_RESIDUES: usize = 1 << 19;
const MIN_BLOCK_RESIDUES: usize = 1 << 15;
/// Resident references can be scanned again, so their queries are indexed in batches.
const BATCH_RESIDUES: usize = 1 << 21;
/// Positions in the joined queries are `i32` when they are subtracted.
const MAX_QUERY_RESIDUES: usize = 2_000_000_000;

pub(crate) fn codes_of(sequences: &[impl AsRef<Sequence>]) -> Vec<&[u8]> {
    sequences.iter().map(|sequence| sequence.as_ref().codes()).collect()
}

pub(crate) fn search_stream(
    params: &SearchParams,
    queries: &[&[u8]],
    database: &mut (dyn Iterator<Item = Protein> + Send),
) -> Result<Vec<Vec<Hit>>, SearchError> {
    let query_residues = queries.iter().map(|query| query.len() + REACH).sum();
    if query_residues > MAX_QUERY_RESIDUES {
        return Err(SearchError::TooManyQueries(query_residues));
    }
    let mut residues = 0;
    let mut targets = database.enumerate().map(|(index, protein)| {
        residues += protein.sequence.len() as u64;
        Target { index, group: 0, protein: Arc::new(Protein::new(protein.id, protein.sequence)) }
    });
    let shortlists = shortlist(params, queries, &mut targets, BLOCK_RESIDUES);
    if residues == 0 {
        return Err(SearchError::EmptyDatabase);
    }
    Ok(align_all(params, queries, shortlists, residues))
}

/// With no `groups`, all references are in one.
pub(crate) fn search_resident(
    params: &SearchParams,
    queries: &[&[u8]],
    references: &[Arc<Protein>],
    groups: &[usize],
    residues: u64,
) -> Vec<Vec<Hit>> {
    let share = residues as usize / (4 * rayon::current_num_threads());
    let block_residues = share.clamp(MIN_BLOCK_RESIDUES, BLOCK_RESIDUES);
    let search_batch = |batch: Vec<&[u8]>| {
        let mut targets = references.iter().enumerate().map(|(index, protein)| Target {
            index,
            group: groups.get(index).copied().unwrap_or(0),
            protein: Arc::clone(protein),
        });
        let shortlists = shortlist(params, &batch, &mut targets, block_residues);
        align_all(params, &batch, shortlists, residues)
    };
    let batches =
        batches(queries.iter().copied(), BATCH_RESIDUES, usize::MAX, |query| query.len() + REACH);
    batches.flat_map(search_batch).collect()
}

/// Cuts `items` into runs that end once they reach `residues` or `count`.
fn batches<T>(
    items: impl Iterator<Item = T>,
    residues: usize,
    count: usize,
    len: fn(&T) -> usize,
) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.fuse();
    iter::from_fn(move || {
        let (mut batch, mut total) = (Vec::new(), 0);
        while total < residues
            && batch.len() < count
            && let Some(item) = items.next()
        {
            total += len(&item);
            batch.push(item);
        }
        (!batch.is_empty()).then_some(batch)
    })
}

/// Finds the most promising targets of each query, without gapped alignment.
fn shortlist(
    params: &SearchParams,
    queries: &[&[u8]],
    targets: &mut (dyn Iterator<Item = Target> + Send),
    block_residues: usize,
) -> Shortlists {
    let preset = Preset::of(params);
    let shortlists = Shortlists::new(queries.len(), preset.shortlist_len);
    let queries = Queries::new(queries, &preset);
    let blocks = batches(targets, block_residues, MAX_BLOCK_TARGETS, |target| target.codes().len());
    blocks.par_bridge().for_each_init(Joiner::default, |joiner, block| {
        scan(&queries, &preset, &block, joiner, &shortlists);
    });
    shortlists
}

fn scan(
    queries: &Queries,
    preset: &Preset,
    mut block: &[Target],
    joiner: &mut Joiner,
    shortlists: &Shortlists,
) {
    let (mut extender, mut padded) = (Extender::default(), Vec::new());
    while !block.is_empty() {
        let matches = joiner.join(queries, preset, block);
        let (joined, rest) = block.split_at(matches.len());
        for (target, matches) in
            joined.iter().zip(matches).filter(|(_, matches)| !matches.is_empty())
        {
            keep_similar(queries, target.codes(), matches, &mut padded);
            let segments = extender.segments(queries, preset, target.codes(), matches);
            for segments in segments.chunk_by_mut(|a, b| a.query == b.query) {
                shortlists.offer(segments[0].query as usize, target, chain(segments));
            }
        }
        block = rest;
    }
}

fn align_all(
    params: &SearchParams,
    queries: &[&[u8]],
    shortlists: Shortlists,
    residues: u64,
) -> Vec<Vec<Hit>> {
    let work = shortlists.into_sorted().zip(queries);
    work.map_init(Aligner::default, |aligner, (candidates, query)| {
        align_candidates(aligner, params, query, &candidates, residues)
    })
    .collect()
}
