use std::{cmp::Reverse, collections::BTreeMap};

/// One reference's vote. It splits evenly among any number of classes up to 22, so ties are exact.
const WHOLE: u64 = 232_792_560;

/// The outcome of a [`vote`].
///
/// ```
/// let classes = ['a', 'b', 'b', 'b'];
/// let result = protclass_knn::vote(0..4, |index| [classes[index]]).unwrap();
/// assert_eq!(result.shares(), [('b', 0.75), ('a', 0.25)]);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Vote<C> {
    /// Never empty.
    shares: Vec<(C, f64)>,
}

impl<C: PartialEq> Vote<C> {
    /// The class with the largest share. Among tied classes it is that of the nearest reference,
    /// and the one it lists first.
    pub fn winner(&self) -> &C {
        &self.shares[0].0
    }

    /// The classes that got votes, with shares that sum to 1, from the winner down.
    pub fn shares(&self) -> &[(C, f64)] {
        &self.shares
    }

    /// One class's share, which is 0 if it got no vote.
    pub fn share(&self, class: &C) -> f64 {
        self.shares.iter().find(|(other, _)| other == class).map_or(0.0, |&(_, share)| share)
    }
}

/// Counts the votes of references, given nearest first. Each has one vote, split evenly among its
/// classes. A reference without a class abstains, and if none votes the result is `None`.
///
/// ```
/// let classes = [vec!["wall", "membrane"], vec!["membrane"]];
/// let result = protclass_knn::vote([0, 1], |index| classes[index].iter().copied()).unwrap();
/// assert_eq!(*result.winner(), "membrane");
/// assert_eq!(result.share(&"wall"), 0.25);
/// ```
pub fn vote<C: Ord, I: IntoIterator<Item = C>>(
    nearest_first: impl IntoIterator<Item = usize>,
    mut classes_of: impl FnMut(usize) -> I,
) -> Option<Vote<C>> {
    // Each class's votes, and how many classes were met before it.
    let mut tally = BTreeMap::<C, (u64, usize)>::new();
    let mut classes = Vec::new();
    for reference in nearest_first {
        classes.extend(classes_of(reference));
        let weight = WHOLE.div_ceil(classes.len().max(1) as u64);
        for class in classes.drain(..) {
            let met = tally.len();
            tally.entry(class).or_insert((0, met)).0 += weight;
        }
    }
    let total: u64 = tally.values().map(|&(votes, _)| votes).sum();
    let mut tally: Vec<_> = tally.into_iter().collect();
    tally.sort_by_key(|&(_, (votes, met))| (Reverse(votes), met));
    let shares = tally.into_iter().map(|(class, (votes, _))| (class, votes as f64 / total as f64));
    (total > 0).then(|| Vote { shares: shares.collect() })
}
