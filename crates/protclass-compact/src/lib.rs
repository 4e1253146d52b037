//! Compact-set trees of graphs, distance matrices and points.
//!
//! A set of points is compact when its longest inner distance (its diameter) is strictly less than
//! its shortest distance to the outside (its separation). Single, average and complete linkage
//! all find every such set, and there is no parameter to choose. The sets nest, so with
//! the single points and the whole set they form a tree, which need not be binary.
//!
//! The candidates are the merges of Kruskal's algorithm, and each edge bears on the diameter of
//! the merge where its ends first meet. See Chang et al., "Efficient and interpretable prediction
//! of protein functional classes by correspondence analysis and compact set relations" (2013).
//!
//! | Input | Time | Further memory |
//! |---|---|---|
//! | [M edges among N points](CompactTree::from_edges) | O(N log N + M log M) | O(N + M) |
//! | [A distance matrix](CompactTree::from_matrix) | O(N²) | O(N) |
//! | [Points with D coordinates](CompactTree::from_points) | O(N² D) | O(N D) |
//!
//! The same distances give the same tree, in whatever form or order they come and whatever the
//! thread count. Nothing recurses on the tree, so its depth is no limit.
//!
//! ```
//! use protclass_compact::{CompactTree, Table};
//!
//! let points = Table::from_vec(1, vec![0.0, 1.0, 10.0, 12.0, 40.0])?;
//! let tree = CompactTree::from_points(points.view())?;
//! let sets: Vec<&[usize]> = tree.sets().map(|set| set.members()).collect();
//! assert_eq!(sets, [&[0, 1, 2, 3][..], &[0, 1], &[2, 3]]);
//!
//! // A new point at 13 makes a compact set with {2, 3}, and with {0, 1, 2, 3}.
//! let joined = tree.sets_joined_from_distances(&[13.0, 12.0, 3.0, 1.0, 27.0])?;
//! assert_eq!(joined[1].members(), [2, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod candidates;
mod error;
mod graph;
mod kruskal;
mod lca;
mod matrix;
mod newick;
mod points;
mod query;
mod set;
mod stored;
mod tree;

pub use error::CompactError;
pub use petgraph;
pub use protclass_math::{Table, View};
pub use set::CompactSet;
pub use tree::CompactTree;
