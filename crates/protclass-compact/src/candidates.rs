//! Picks the compact sets from the merges of a dendrogram.

use std::ops::Range;

use crate::{CompactTree, kruskal::Dendrogram, tree::Span};

/// Up to this many new points are measured one pair at a time.
const FEW: usize = 4;

/// One merge, as a run of places.
pub(crate) struct Candidate {
    pub(crate) places: Range<usize>,
    /// The first place of its second part.
    pub(crate) split: usize,
    /// The separation, or `None` for the whole set.
    limit: Option<f64>,
}

/// The root and the compact sets, each after those within it. `join` combines what is known of two
/// parts, and gives the diameter too; it may give anything from the limit up if that is no more.
pub(crate) fn select<Part: Default>(
    dendrogram: &Dendrogram,
    mut join: impl FnMut(Part, Part, &Candidate) -> (Part, f64),
) -> Vec<Span> {
    let (gaps, points) = (&dendrogram.gaps, dendrogram.places.len());
    let mut spans = Vec::new();
    // Parts that wait for the one on their right, with their first places.
    let mut waiting: Vec<(Part, usize)> = Vec::new();
    for end in 1..=points {
        let (mut part, mut split) = (Part::default(), end - 1);
        while let Some((left, start)) = waiting.pop_if(|_| gaps[split] <= gaps[end]) {
            let separation = gaps[start].min(gaps[end]);
            let limit = (end - start < points).then_some(separation);
            let diameter;
            (part, diameter) = join(left, part, &Candidate { places: start..end, split, limit });
            if limit.is_none_or(|limit| diameter.max(gaps[split]) < limit) {
                spans.push(Span::new(start..end, diameter.abs(), separation));
            }
            split = start;
        }
        waiting.push((part, split));
    }
    if points == 1 {
        spans.push(Span::new(0..1, 0.0, f64::INFINITY));
    }
    spans
}

/// Points with a distance between every two.
pub(crate) trait Distances {
    /// The distance between two different points.
    fn between(&self, a: usize, b: usize) -> f64;

    /// The longest distance from one of `new` to another or to one of `old`, or else `floor`.
    fn longest(&self, new: &[usize], old: &[usize], floor: f64) -> f64;
}

#[derive(Default)]
struct Extent {
    /// A distance within the part, and no less than any within `measured`.
    floor: f64,
    /// The longest run of places in which every pair has been seen.
    measured: Range<usize>,
}

/// As [`select`], but measures a diameter only when no distance seen so far rules the set out.
pub(crate) fn select_lazily(dendrogram: &Dendrogram, distances: &impl Distances) -> CompactTree {
    let order = dendrogram.order();
    let spans = select(dendrogram, |left: Extent, right: Extent, candidate| {
        let Range { start, end } = candidate.places;
        let across = distances.between(order[start], order[end - 1]);
        let mut floor =
            left.floor.max(right.floor).max(across).max(dendrogram.gaps[candidate.split]);
        let mut measured = std::cmp::max_by_key(left.measured, right.measured, Range::len);
        if candidate.limit.is_none_or(|limit| floor < limit) {
            let old = if measured.is_empty() { start..start } else { measured };
            let new = [&order[start..old.start], &order[old.end..end]].concat();
            if new.len() > FEW {
                floor = distances.longest(&new, &order[old], floor);
            } else {
                for (index, &a) in new.iter().enumerate() {
                    let others = order[old.clone()].iter().chain(&new[..index]);
                    floor = others.fold(floor, |floor, &b| floor.max(distances.between(a, b)));
                }
            }
            measured = start..end;
        }
        (Extent { floor, measured }, floor)
    });
    CompactTree::arrange(dendrogram, spans)
}
