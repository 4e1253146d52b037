//! The serialised form of a tree, and the checks on reading it back.

use serde::{Deserialize, Serialize};

use crate::{
    CompactTree,
    error::check_count,
    tree::{Leaf, Span},
};

/// `None` is infinity, which JSON can't hold.
type Distance = Option<f64>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    /// The point at each place, and its separation.
    members: Vec<(u32, Distance)>,
    /// Each span's start, end, diameter and separation.
    sets: Vec<(u32, u32, Distance, Distance)>,
}

impl From<CompactTree> for Stored {
    fn from(tree: CompactTree) -> Self {
        let store = |distance: f64| distance.is_finite().then_some(distance);
        let member = |&point: &usize| (point as u32, store(tree.leaves[point].separation));
        let set =
            |span: &Span| (span.start, span.end, store(span.diameter), store(span.separation));
        Self {
            members: tree.members.iter().map(member).collect(),
            sets: tree.spans.iter().map(set).collect(),
        }
    }
}

impl TryFrom<Stored> for CompactTree {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        restore(&stored).map_err(|reason| format!("the compact-set tree is damaged: {reason}"))
    }
}

fn restore(stored: &Stored) -> Result<CompactTree, &'static str> {
    let require = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
    let load = |distance: Distance| {
        let distance = distance.unwrap_or(f64::INFINITY);
        require(distance >= 0.0, "a distance is negative or NaN").map(|()| distance)
    };
    let points = stored.members.len();
    require(check_count(points).is_ok(), "it has no points, or too many")?;

    let mut leaves = vec![None; points];
    for (&(point, separation), place) in stored.members.iter().zip(0..) {
        let leaf = leaves.get_mut(point as usize).ok_or("a point is out of range")?;
        *leaf = Some(Leaf { place, parent: 0, separation: load(separation)? });
    }
    let leaves = leaves.into_iter().collect::<Option<_>>().ok_or("a point is listed twice")?;

    let span = |&(start, end, diameter, separation)| {
        Ok(Span { start, end, parent: 0, diameter: load(diameter)?, separation: load(separation)? })
    };
    let spans: Vec<Span> = stored.sets.iter().map(span).collect::<Result<_, &str>>()?;
    require(spans.first().is_some_and(|root| root.places() == (0..points)), "it has no root")?;
    require(spans.is_sorted_by(|a, b| a.key() < b.key()), "its sets are out of order")?;
    let sound = |span: &Span| {
        span.places().len() > 1 && span.places().end <= points && span.diameter < span.separation
    };
    require(spans[1..].iter().all(sound), "a set is out of range or not compact")?;

    let members = stored.members.iter().map(|&(point, _)| point as usize).collect();
    let tree = CompactTree::link(members, leaves, spans);
    let nested = |span: &Span| span.end <= tree.spans[span.parent as usize].end;
    require(tree.spans.iter().all(nested), "its sets overlap")?;
    Ok(tree)
}
