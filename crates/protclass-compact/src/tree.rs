use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{CompactSet, kruskal::Dendrogram, set::Node, stored::Stored};

/// The compact sets of some points, each within the next larger one.
///
/// The leaves are the single points and the root is the whole set, even if that is one point.
/// Children are in the order of their lowest points, so equal sets make equal trees.
///
/// ```
/// use protclass_compact::CompactTree;
///
/// let tree = CompactTree::from_edges(3, [(0, 1, 3.0), (1, 2, 1.0), (0, 2, 4.0)])?;
/// let children: Vec<&[usize]> = tree.root().children().map(|set| set.members()).collect();
/// assert_eq!(children, [&[0][..], &[1, 2]]);
/// assert_eq!(tree.ancestors(2).map(|set| set.size()).collect::<Vec<_>>(), [2, 3]);
/// # Ok::<(), protclass_compact::CompactError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct CompactTree {
    /// The points, in an order in which every set is a run.
    pub(crate) members: Vec<usize>,
    /// One for each point.
    pub(crate) leaves: Vec<Leaf>,
    /// The root and the non-trivial sets, by first place and then from large to small.
    pub(crate) spans: Vec<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Leaf {
    pub(crate) place: u32,
    pub(crate) parent: u32,
    pub(crate) separation: f64,
}

/// A set, as a run of places.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The root is its own parent.
    pub(crate) parent: u32,
    pub(crate) diameter: f64,
    pub(crate) separation: f64,
}

impl Span {
    #[inline]
    pub(crate) fn new(places: Range<usize>, diameter: f64, separation: f64) -> Self {
        Self { start: places.start as u32, end: places.end as u32, parent: 0, diameter, separation }
    }

    #[inline]
    pub(crate) fn places(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Sorts by first place, and then from large to small.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        (u64::from(self.start) << 32) | u64::from(!self.end)
    }
}

impl CompactTree {
    /// The number of points.
    pub fn point_count(&self) -> usize {
        self.leaves.len()
    }

    /// The set of all points.
    pub fn root(&self) -> CompactSet<'_> {
        CompactSet::new(self, Node::Span(0))
    }

    /// The set of one point, if there is such a point.
    pub fn leaf(&self, point: usize) -> Option<CompactSet<'_>> {
        (point < self.point_count()).then(|| CompactSet::new(self, Node::Leaf(point)))
    }

    /// The sets above a point's leaf, from the smallest to the root. There are none if there is no
    /// such point.
    pub fn ancestors(&self, point: usize) -> impl Iterator<Item = CompactSet<'_>> + Clone {
        std::iter::successors(self.leaf(point), CompactSet::parent).skip(1)
    }

    /// The compact sets other than the single points and the root, each before those within it.
    pub fn sets(
        &self,
    ) -> impl ExactSizeIterator<Item = CompactSet<'_>> + DoubleEndedIterator + Clone {
        (1..self.spans.len()).map(|index| CompactSet::new(self, Node::Span(index)))
    }

    /// Makes a tree of runs in a dendrogram's row. The row's order is an accident of ties, so the
    /// points are laid out afresh, lowest first. The loops jump about in memory, and have no
    /// branches so that their cache misses overlap.
    pub(crate) fn arrange(dendrogram: &Dendrogram, mut spans: Vec<Span>) -> Self {
        let Dendrogram { places, gaps, .. } = dendrogram;
        spans.sort_unstable_by_key(Span::key);
        let parents = nest(&mut spans, places.len());

        // For each point, the parent and the size of the largest node whose lowest point it is.
        let mut heads: Vec<(u32, u32)> = places.iter().map(|&p| (parents[p as usize], 1)).collect();
        let mut lowest = vec![u32::MAX; spans.len()];
        for (point, &(parent, _)) in heads.iter().enumerate().rev() {
            lowest[parent as usize] = point as u32;
        }
        for (index, span) in spans.iter().enumerate().rev() {
            lowest[span.parent as usize] = lowest[span.parent as usize].min(lowest[index]);
        }
        // How much of each span is laid out, beginning with its first child.
        let mut used = vec![0; spans.len()];
        for (index, span) in spans.iter().enumerate().rev() {
            let head = &mut heads[lowest[index] as usize];
            used[index] = std::mem::replace(head, (span.parent, span.end - span.start)).1;
        }
        let mut moved = parents;
        moved[0] = 0;
        for (point, &(parent, size)) in heads.iter().enumerate().skip(1) {
            moved[point] = moved[lowest[parent as usize] as usize] + used[parent as usize];
            used[parent as usize] += size;
        }

        for (span, &point) in spans.iter_mut().zip(&lowest) {
            let start = moved[point as usize];
            (span.start, span.end) = (start, start + span.end - span.start);
        }
        let mut members = vec![0; places.len()];
        moved.iter().enumerate().for_each(|(point, &place)| members[place as usize] = point);
        let leaf = |(&old, &place): (&u32, &u32)| Leaf {
            place,
            parent: 0,
            separation: gaps[old as usize].min(gaps[old as usize + 1]),
        };
        let leaves = places.iter().zip(&moved).map(leaf).collect();
        spans.sort_unstable_by_key(Span::key);
        Self::link(members, leaves, spans)
    }

    /// Fills in the parents of leaves and spans that are otherwise complete.
    pub(crate) fn link(members: Vec<usize>, mut leaves: Vec<Leaf>, mut spans: Vec<Span>) -> Self {
        let parents = nest(&mut spans, members.len());
        leaves.iter_mut().for_each(|leaf| leaf.parent = parents[leaf.place as usize]);
        Self { members, leaves, spans }
    }
}

/// Sets the parents of sorted spans, and returns the smallest span over each place.
fn nest(spans: &mut [Span], places: usize) -> Vec<u32> {
    let (mut open, mut next) = (0, 1);
    let smallest_over = |place: u32| {
        while spans[open].end <= place {
            open = spans[open].parent as usize;
        }
        while spans.get(next).is_some_and(|span| span.start == place) {
            spans[next].parent = open as u32;
            (open, next) = (next, next + 1);
        }
        open as u32
    };
    (0..places as u32).map(smallest_over).collect()
}
