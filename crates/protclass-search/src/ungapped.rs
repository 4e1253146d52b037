//! Extends seed matches along their diagonals.

use std::cmp::Reverse;

use crate::{join::SeedMatch, preset::Preset, queries::Queries, scoring::score};

/// Extension stops when the score falls this far below its best.
const X_DROP: i32 = 16;

/// An alignment without gaps.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Segment {
    pub(crate) query: u32,
    /// The query position less the target position.
    pub(crate) diagonal: i32,
    /// The first position in the target.
    pub(crate) start: i32,
    pub(crate) end: i32,
    pub(crate) score: i32,
}

/// The best segment so far on a diagonal of the joined queries and one target.
#[derive(Debug, Clone, Copy, Default)]
struct Covered {
    diagonal: i32,
    segment: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Extender {
    segments: Vec<Segment>,
    covered: Vec<Covered>,
}

impl Extender {
    /// The good segments through one target's matches, by query and then best first.
    pub(crate) fn segments(
        &mut self,
        queries: &Queries,
        preset: &Preset,
        target: &[u8],
        matches: &[SeedMatch],
    ) -> &mut [Segment] {
        // Slot zero is a placeholder that covers nothing.
        self.segments.clear();
        self.segments.push(Segment::default());
        let slots = (2 * matches.len()).next_power_of_two();
        self.covered.clear();
        self.covered.resize(slots, Covered::default());
        for &SeedMatch { query_place, target_position } in matches {
            let position = target_position as i32;
            let diagonal = query_place as i32 - position;
            let mut slot =
                ((diagonal as u32).wrapping_mul(0x9e37_79b1) >> 8) as usize & (slots - 1);
            let is_covered = loop {
                let covered = self.covered[slot];
                let segment = &self.segments[covered.segment as usize];
                if covered.segment == 0 {
                    break false;
                } else if covered.diagonal == diagonal
                    && (segment.start..segment.end).contains(&position)
                {
                    break true;
                }
                slot = (slot + 1) & (slots - 1);
            };
            if is_covered {
                continue;
            }
            let (query_before, query_after) = queries.codes.split_at(query_place as usize);
            let (target_before, target_after) = target.split_at(target_position as usize);
            let (right, after) = extend(query_after.iter().zip(target_after));
            let (left, before) = extend(query_before.iter().rev().zip(target_before.iter().rev()));
            if left + right >= preset.min_segment_score {
                let (query, query_start) = queries.locate(query_place);
                self.covered[slot] = Covered { diagonal, segment: self.segments.len() as u32 };
                self.segments.push(Segment {
                    query,
                    diagonal: diagonal - query_start as i32,
                    start: position - before,
                    end: position + after,
                    score: left + right,
                });
            }
        }
        let segments = &mut self.segments[1..];
        segments.sort_unstable_by_key(|s| (s.query, Reverse(s.score), s.diagonal, s.start, s.end));
        segments
    }
}

/// The best score of a prefix of the pairs, and its length.
#[inline(always)]
fn extend<'a>(pairs: impl Iterator<Item = (&'a u8, &'a u8)>) -> (i32, i32) {
    let (mut sum, mut best, mut best_len) = (0, 0, 0);
    for (len, (&a, &b)) in (1..).zip(pairs) {
        sum += score(a, b);
        best_len = std::hint::select_unpredictable(sum > best, len, best_len);
        best = best.max(sum);
        if sum + X_DROP < best {
            break;
        }
    }
    (best, best_len)
}
