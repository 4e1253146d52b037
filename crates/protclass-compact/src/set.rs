use std::{fmt, ops::Range};

use crate::CompactTree;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Node {
    Leaf(usize),
    Span(usize),
}

/// One node of a [`CompactTree`]: a single point, a compact set, or the whole set.
///
/// ```
/// let tree = protclass_compact::CompactTree::from_condensed(&[4.0, 1.0, 5.0])?;
/// let set = tree.leaf(2).unwrap().parent().unwrap();
/// assert_eq!((set.members(), set.diameter(), set.separation()), (&[0, 2][..], 1.0, 4.0));
/// assert_eq!(set.parent(), Some(tree.root()));
/// # Ok::<(), protclass_compact::CompactError>(())
/// ```
#[derive(Clone, Copy)]
pub struct CompactSet<'a> {
    tree: &'a CompactTree,
    node: Node,
}

impl<'a> CompactSet<'a> {
    pub(crate) fn new(tree: &'a CompactTree, node: Node) -> Self {
        Self { tree, node }
    }

    pub(crate) fn places(&self) -> Range<usize> {
        match self.node {
            Node::Leaf(point) => {
                let place = self.tree.leaves[point].place as usize;
                place..place + 1
            }
            Node::Span(index) => self.tree.spans[index].places(),
        }
    }

    /// A number that no other node of the tree has. The non-trivial sets count from 1 in the order
    /// of [`CompactTree::sets`], after the root's 0, and the single points follow them.
    pub fn id(&self) -> usize {
        match self.node {
            Node::Leaf(point) => self.tree.spans.len() + point,
            Node::Span(index) => index,
        }
    }

    /// The points in the set: those of each child in turn, so the lowest is first.
    pub fn members(&self) -> &'a [usize] {
        &self.tree.members[self.places()]
    }

    /// The number of points in the set.
    pub fn size(&self) -> usize {
        self.places().len()
    }

    /// Whether `point` is in the set, in constant time.
    pub fn contains(&self, point: usize) -> bool {
        let leaf = self.tree.leaves.get(point);
        leaf.is_some_and(|leaf| self.places().contains(&(leaf.place as usize)))
    }

    /// The longest distance within the set, or 0 if there is none.
    pub fn diameter(&self) -> f64 {
        match self.node {
            Node::Leaf(_) => 0.0,
            Node::Span(index) => self.tree.spans[index].diameter,
        }
    }

    /// The shortest distance to a point outside the set, or infinity if there is none.
    pub fn separation(&self) -> f64 {
        match self.node {
            Node::Leaf(point) => self.tree.leaves[point].separation,
            Node::Span(index) => self.tree.spans[index].separation,
        }
    }

    /// Whether this is a single point with no children.
    pub fn is_leaf(&self) -> bool {
        matches!(self.node, Node::Leaf(_))
    }

    /// The smallest set around this one, or `None` for the root.
    pub fn parent(&self) -> Option<Self> {
        let parent = match self.node {
            Node::Leaf(point) => self.tree.leaves[point].parent,
            Node::Span(0) => return None,
            Node::Span(index) => self.tree.spans[index].parent,
        };
        Some(Self::new(self.tree, Node::Span(parent as usize)))
    }

    /// The largest sets and the lone points within this set, in the order of their lowest points.
    pub fn children(&self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let tree = self.tree;
        let (mut places, mut next) = match self.node {
            Node::Leaf(_) => (0..0, 0),
            Node::Span(index) => (self.places(), index + 1),
        };
        std::iter::from_fn(move || {
            let place = places.next()?;
            let Some(span) = tree.spans.get(next).filter(|span| span.start as usize == place)
            else {
                return Some(Self::new(tree, Node::Leaf(tree.members[place])));
            };
            let child = Self::new(tree, Node::Span(next));
            places.start = span.end as usize;
            next += tree.spans[next..].partition_point(|inner| inner.start < span.end);
            Some(child)
        })
    }
}

/// Sets are equal when they are the same node of the same tree.
impl PartialEq for CompactSet<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.node == other.node
    }
}

impl Eq for CompactSet<'_> {}

impl fmt::Debug for CompactSet<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("CompactSet")
            .field("members", &self.members())
            .field("diameter", &self.diameter())
            .field("separation", &self.separation())
            .finish()
    }
}
