//! Joins the segments of one pair of proteins into a sketch of their alignment.

use crate::{scoring::GAP_OPEN, ungapped::Segment};

/// Only the best segments are chained, since the work is quadratic.
const MAX_SEGMENTS: usize = 32;
/// The most diagonals that a chain spans, which bounds the memory of its alignment.
const MAX_SPAN: i32 = 512;

/// An estimate of an alignment's score, and the diagonals that it passes through.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Chain {
    pub(crate) score: i32,
    pub(crate) lowest: i32,
    pub(crate) highest: i32,
}

/// The best chain of `segments`, which come best first.
pub(crate) fn chain(segments: &mut [Segment]) -> Chain {
    let alone = |s: &Segment| Chain { score: s.score, lowest: s.diagonal, highest: s.diagonal };
    if let [segment] = segments {
        return alone(segment);
    }
    let count = segments.len().min(MAX_SEGMENTS);
    let segments = &mut segments[..count];
    segments.sort_by_key(|segment| segment.start);
    let mut chains = [Chain::default(); MAX_SEGMENTS];
    for (last, next) in segments.iter().enumerate() {
        let joined = segments[..last].iter().zip(&chains).filter_map(|(previous, chain)| {
            let (lowest, highest) =
                (chain.lowest.min(next.diagonal), chain.highest.max(next.diagonal));
            let score = chain.score + gain(previous, next)?;
            (highest - lowest <= MAX_SPAN).then_some(Chain { score, lowest, highest })
        });
        chains[last] = joined.chain([alone(next)]).max_by_key(|c| c.score).unwrap_or_default();
    }
    chains[..count].iter().copied().max_by_key(|chain| chain.score).unwrap_or_default()
}

/// What `next` adds to a chain that ends with `previous`, if it can follow it.
fn gain(previous: &Segment, next: &Segment) -> Option<i32> {
    let shift = next.diagonal - previous.diagonal;
    let between = next.start - previous.end + shift.min(0);
    let len = next.end - next.start;
    let kept = len + between.min(0);
    let gap = if shift == 0 { 0 } else { GAP_OPEN + shift.abs() };
    (kept > 0).then(|| {
        let share = i64::from(next.score) * i64::from(kept) / i64::from(len);
        share as i32 - gap - between.max(0) / 8
    })
}
