use crate::{CompactError, CompactSet, CompactTree, error::check_point};

impl CompactTree {
    /// How many of a new point's nearest neighbours settle [which sets it joins](Self::sets_joined),
    /// given the nearest and its distance.
    ///
    /// That is one more than the size of the largest set which it could still join, or 1 if there
    /// is none, and never more than there are points.
    ///
    /// ```
    /// let tree = protclass_compact::CompactTree::from_condensed(&[1.0, 9.0, 8.0])?;
    /// assert_eq!(tree.neighbours_needed(0, 2.0), 3);
    /// assert_eq!(tree.neighbours_needed(0, 8.0), 1);
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn neighbours_needed(&self, nearest: usize, distance: f64) -> usize {
        self.within_reach(nearest, distance).last().map_or(0, |set| set.size()) + 1
    }

    /// The sets that would be compact with a new point added, from the smallest to the largest.
    /// The first may be the nearest neighbour alone. The root is left out.
    ///
    /// `neighbours` are the new point's nearest points and their distances, nearest first. There
    /// must be at least [`neighbours_needed`](Self::neighbours_needed), and any more are not read.
    ///
    /// ```
    /// // Points at 0, 1 and 9 on a line, and a new one at -2.
    /// let tree = protclass_compact::CompactTree::from_condensed(&[1.0, 9.0, 8.0])?;
    /// let joined = tree.sets_joined([(0, 2.0), (1, 3.0), (2, 11.0)])?;
    /// assert_eq!(joined.iter().map(|set| set.members()).collect::<Vec<_>>(), [[0, 1]]);
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn sets_joined(
        &self,
        neighbours: impl IntoIterator<Item = (usize, f64)>,
    ) -> Result<Vec<CompactSet<'_>>, CompactError> {
        let mut neighbours = neighbours.into_iter().peekable();
        let needed = neighbours.peek().map_or(1, |&(point, d)| self.neighbours_needed(point, d));
        self.joined(&neighbours.take(needed).collect::<Vec<_>>(), needed)
    }

    /// As [`sets_joined`](Self::sets_joined), from the new point's distance to every point.
    pub fn sets_joined_from_distances(
        &self,
        distances: &[f64],
    ) -> Result<Vec<CompactSet<'_>>, CompactError> {
        let (expected, found) = (self.point_count(), distances.len());
        if found != expected {
            return Err(CompactError::Length { expected, found });
        }
        let mut neighbours: Vec<(usize, f64)> = distances.iter().copied().enumerate().collect();
        neighbours.iter().try_for_each(|&neighbour| self.check_neighbour(neighbour))?;
        let nearer = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let (nearest, distance) = *neighbours.select_nth_unstable_by(0, nearer).1;
        let needed = self.neighbours_needed(nearest, distance);
        if needed > 1 {
            neighbours[1..].select_nth_unstable_by(needed - 2, nearer);
            neighbours[1..needed].sort_unstable_by(nearer);
        }
        self.joined(&neighbours[..needed], needed)
    }

    /// The sets around `nearest`, short of the whole, whose separation exceeds `distance`.
    fn within_reach(&self, nearest: usize, distance: f64) -> impl Iterator<Item = CompactSet<'_>> {
        let sets = self.leaf(nearest).into_iter().chain(self.ancestors(nearest));
        sets.filter(move |set| set.size() < self.point_count() && distance < set.separation())
    }

    fn joined(
        &self,
        neighbours: &[(usize, f64)],
        needed: usize,
    ) -> Result<Vec<CompactSet<'_>>, CompactError> {
        self.check_neighbours(neighbours, needed)?;
        // How many of the neighbours are known to be in the set, and so in all later ones.
        let mut inside = 0;
        let joins = |set: &CompactSet<'_>| {
            let size = set.size();
            inside += neighbours[inside..size].iter().take_while(|n| set.contains(n.0)).count();
            let diameter = set.diameter().max(neighbours[size - 1].1);
            inside == size && diameter < set.separation().min(neighbours[size].1)
        };
        Ok(self.within_reach(neighbours[0].0, neighbours[0].1).filter(joins).collect())
    }

    fn check_neighbours(
        &self,
        neighbours: &[(usize, f64)],
        needed: usize,
    ) -> Result<(), CompactError> {
        neighbours.iter().try_for_each(|&neighbour| self.check_neighbour(neighbour))?;
        if neighbours.len() < needed {
            return Err(CompactError::TooFewNeighbours { needed, found: neighbours.len() });
        }
        let mut points: Vec<usize> = neighbours.iter().map(|&(point, _)| point).collect();
        points.sort_unstable();
        let repeated = points.array_windows().find(|[a, b]| a == b).map(|&[point, _]| point);
        let unsorted = neighbours.array_windows().find(|[a, b]| a.1 > b.1).map(|[_, b]| b.0);
        repeated.or(unsorted).map_or(Ok(()), |point| Err(CompactError::NeighbourOrder(point)))
    }

    fn check_neighbour(&self, (point, value): (usize, f64)) -> Result<(), CompactError> {
        check_point(point, self.point_count())?;
        if value >= 0.0 { Ok(()) } else { Err(CompactError::QueryDistance { point, value }) }
    }
}
