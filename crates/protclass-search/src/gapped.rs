//! Turns a query's candidates into hits.

use std::cmp::Reverse;

use crate::{
    Alignment, Hit, Operation, SearchParams,
    band::Band,
    banded::Aligner,
    candidates::{Candidate, Target},
    screen::{SCREEN_LANES, SCREEN_WIDTH, screen},
    statistics,
};

/// The diagonals on each side of a chain that are aligned.
const MARGIN: isize = 24;
/// A path that comes this near the edge of its band may go on beyond it.
const CLEARANCE: isize = 16;
const MAX_BAND_WIDTH: usize = 1024;
/// Once a group has all its hits, this many candidates in a row that fail to join them end it.
const PATIENCE: usize = 6;

/// A target to align, and a guess at its score.
#[derive(Debug)]
struct Job<'a> {
    target: &'a Target,
    band: Band,
    estimate: i32,
}

/// The best hits from each group of candidates, in a database of `residues`.
pub(crate) fn align_candidates<'a>(
    aligner: &mut Aligner<'a>,
    params: &SearchParams,
    query: &'a [u8],
    groups: &[Vec<Candidate>],
    residues: u64,
) -> Vec<Hit> {
    let order =
        |a: &Hit, b: &Hit| b.bit_score.total_cmp(&a.bit_score).then(a.target.cmp(&b.target));
    let significant = statistics::bits_for(params.max_evalue, query.len(), residues);
    let jobs = screened_jobs(query, groups, statistics::min_score(significant));
    aligner.set_query(query);
    let mut all = Vec::new();
    for jobs in jobs.chunk_by(|a, b| a.target.group == b.target.group) {
        let (mut hits, mut failures) = (Vec::<Hit>::new(), 0);
        for job in jobs {
            let last = hits.get(params.max_hits - 1);
            failures += usize::from(last.is_some());
            if failures > PATIENCE {
                break;
            }
            let min_score = statistics::min_score(last.map_or(significant, |last| last.bit_score));
            let Some((score, alignment)) = align_widening(aligner, job, min_score) else {
                continue;
            };
            let mut hit = Hit::new(query, job.target.codes(), score, alignment, residues);
            hit.target = job.target.index;
            let rank = hits.partition_point(|other| order(other, &hit).is_lt());
            if hit.evalue <= params.max_evalue && rank < params.max_hits {
                hit.target_id.clone_from(&job.target.protein.id);
                hits.insert(rank, hit);
                hits.truncate(params.max_hits);
                failures = 0;
            }
        }
        all.append(&mut hits);
    }
    all.sort_by(order);
    all
}

/// The candidates that may reach `min_score`, by group and then best first.
fn screened_jobs<'a>(query: &[u8], groups: &'a [Vec<Candidate>], min_score: i32) -> Vec<Job<'a>> {
    let job = |Candidate { target, chain }: &'a Candidate| Job {
        target,
        band: Band::around(chain.lowest as isize - MARGIN, chain.highest as isize + MARGIN),
        estimate: chain.score,
    };
    let is_weak = |job: &Job| job.band.width == SCREEN_WIDTH && job.estimate < u8::MAX.into();
    let (mut weak, mut jobs): (Vec<_>, Vec<_>) =
        groups.iter().flatten().map(job).partition(is_weak);
    for batch in weak.chunks_mut(SCREEN_LANES) {
        let targets: Vec<_> = batch.iter().map(|job| (job.target.codes(), job.band)).collect();
        for (job, score) in batch.iter_mut().zip(screen(query, &targets)) {
            job.estimate = score.into();
        }
    }
    jobs.extend(weak.into_iter().filter(|job| job.estimate >= min_score.min(u8::MAX.into())));
    jobs.sort_by_key(|job| (job.target.group, Reverse(job.estimate), job.target.index));
    jobs
}

/// Aligns within the job's band, and widens it while the path nears its edge.
fn align_widening(aligner: &mut Aligner, job: &Job, min_score: i32) -> Option<(i32, Alignment)> {
    let mut band = job.band;
    loop {
        let (score, alignment) = aligner.align(job.target.codes(), band, min_score)?;
        let (lowest, highest) = diagonals(&alignment);
        let is_clear = lowest - band.first >= CLEARANCE && band.last() - highest >= CLEARANCE;
        band = Band::around(
            band.first.min(lowest - 2 * MARGIN),
            band.last().max(highest + 2 * MARGIN),
        );
        if is_clear || band.width > MAX_BAND_WIDTH {
            return Some((score, alignment));
        }
    }
}

/// The lowest and highest diagonal on the path.
fn diagonals(alignment: &Alignment) -> (isize, isize) {
    let mut diagonal = alignment.query_range.start as isize - alignment.target_range.start as isize;
    let mut range = (diagonal, diagonal);
    for operation in &alignment.operations {
        match *operation {
            Operation::Match(_) => {}
            Operation::Insertion(len) => diagonal += len as isize,
            Operation::Deletion(len) => diagonal -= len as isize,
        }
        range = (range.0.min(diagonal), range.1.max(diagonal));
    }
    range
}
