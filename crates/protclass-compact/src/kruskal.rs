//! The order in which points merge as ever longer edges are taken.

#[derive(Debug, Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) weight: f64,
    pub(crate) a: u32,
    pub(crate) b: u32,
}

impl Edge {
    #[inline]
    pub(crate) fn new(a: usize, b: usize, weight: f64) -> Self {
        // Without -0, weights sort as their bits do.
        Self { weight: weight.abs(), a: a as u32, b: b as u32 }
    }

    #[inline]
    fn key(&self) -> u64 {
        self.weight.to_bits()
    }
}

/// A union-find that records its merges.
pub(crate) struct Forest {
    /// A point's parent, or for a root its negated size.
    parents: Vec<i32>,
    /// Each merge in turn, from the root that stays to the root that joins it. These edges connect
    /// the same points at each weight as the input does.
    pub(crate) merges: Vec<Edge>,
    /// The size of the part that stays, before each merge.
    offsets: Vec<u32>,
}

impl Forest {
    /// Merges along `edges`. They are left in another order, with those taken turned into loops.
    ///
    /// Only the lightest are sorted. Those that then lie within one part are set aside, and so on
    /// with the rest (Osipov, Sanders and Singler's Filter-Kruskal).
    pub(crate) fn new(points: usize, mut edges: &mut [Edge]) -> Self {
        let mut forest = Self {
            parents: vec![-1; points],
            merges: Vec::with_capacity(points),
            offsets: Vec::with_capacity(points),
        };
        let mut batch = points.saturating_mul(2);
        while !edges.is_empty() {
            let light = edges.len().min(batch);
            if light < edges.len() {
                edges.select_nth_unstable_by_key(light, Edge::key);
            }
            let (light, heavy) = edges.split_at_mut(light);
            light.sort_unstable_by_key(Edge::key);
            light.iter_mut().for_each(|edge| forest.merge(edge));
            edges = forest.still_crossing(heavy);
            batch = batch.saturating_mul(2);
        }
        forest
    }

    fn still_crossing<'a>(&mut self, edges: &'a mut [Edge]) -> &'a mut [Edge] {
        if edges.is_empty() || self.merges.len() + 1 == self.parents.len() {
            return &mut [];
        }
        let roots: Vec<u32> = (0..self.parents.len()).map(|p| self.root(p as u32)).collect();
        let mut kept = 0;
        for index in 0..edges.len() {
            let Edge { a, b, .. } = edges[index];
            edges.swap(kept, index);
            kept += usize::from(roots[a as usize] != roots[b as usize]);
        }
        &mut edges[..kept]
    }

    #[inline]
    fn root(&mut self, mut point: u32) -> u32 {
        while let Ok(parent) = u32::try_from(self.parents[point as usize]) {
            let Ok(above) = u32::try_from(self.parents[parent as usize]) else { return parent };
            self.parents[point as usize] = above as i32;
            point = above;
        }
        point
    }

    #[inline]
    fn merge(&mut self, edge: &mut Edge) {
        let (a, b) = (self.root(edge.a) as usize, self.root(edge.b) as usize);
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.merges.push(Edge::new(large, small, edge.weight));
            self.offsets.push(self.parents[large].unsigned_abs());
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
            edge.b = edge.a;
        }
    }

    /// Lays the points in a row. Parts that no edge connects merge last, at infinity.
    pub(crate) fn into_dendrogram(mut self) -> Dendrogram {
        let points = self.parents.len();
        for point in 1..points {
            if self.parents[point] < 0 {
                self.merge(&mut Edge::new(0, point, f64::INFINITY));
            }
        }
        let mut places = vec![0; points];
        let mut gaps = vec![f64::INFINITY; points + 1];
        let mut splits = self.offsets;
        for (merge, split) in self.merges.iter().zip(&mut splits).rev() {
            *split += places[merge.a as usize];
            places[merge.b as usize] = *split;
            gaps[*split as usize] = merge.weight;
        }
        Dendrogram { places, gaps, splits }
    }
}

/// The single-linkage hierarchy, as a row of the points in which every merge is a run. Two points
/// first meet at the widest gap between their places.
pub(crate) struct Dendrogram {
    /// Each point's place in the row.
    pub(crate) places: Vec<u32>,
    /// The weight of the merge just before each place, with infinity at both ends of the row.
    pub(crate) gaps: Vec<f64>,
    /// For each merge in turn, the first place of the part that joined.
    pub(crate) splits: Vec<u32>,
}

impl Dendrogram {
    pub(crate) fn new(points: usize, edges: &mut [Edge]) -> Self {
        Forest::new(points, edges).into_dendrogram()
    }

    /// The point at each place.
    pub(crate) fn order(&self) -> Vec<usize> {
        let mut order = vec![0; self.places.len()];
        self.places.iter().enumerate().for_each(|(point, &place)| order[place as usize] = point);
        order
    }
}
