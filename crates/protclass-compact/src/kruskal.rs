//! The order in which points merge as ever longer edges are taken.

/// Edges whose ends are looked up together, without a branch, so that their cache misses overlap.
const BATCH: usize = 64;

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
            light.chunks_mut(BATCH).for_each(|edges| forest.take(edges));
            edges = forest.still_crossing(heavy);
            batch = batch.saturating_mul(2);
        }
        forest
    }

    fn still_crossing<'a>(&self, edges: &'a mut [Edge]) -> &'a mut [Edge] {
        if edges.is_empty() || self.merges.len() + 1 == self.parents.len() {
            return &mut [];
        }
        let mut roots: Vec<u32> = (0..self.parents.len() as u32).collect();
        for merge in self.merges.iter().rev() {
            roots[merge.b as usize] = roots[merge.a as usize];
        }
        let mut kept = 0;
        for start in (0..edges.len()).step_by(BATCH) {
            let mut crossing = 0_u64;
            for (bit, edge) in edges[start..].iter().take(BATCH).enumerate() {
                crossing |= u64::from(roots[edge.a as usize] != roots[edge.b as usize]) << bit;
            }
            while crossing != 0 {
                edges.swap(kept, start + crossing.trailing_zeros() as usize);
                (kept, crossing) = (kept + 1, crossing & (crossing - 1));
            }
        }
        &mut edges[..kept]
    }

    /// Merges along one batch of sorted edges.
    fn take(&mut self, edges: &mut [Edge]) {
        let mut ends = [[0; 2]; BATCH];
        let ends = &mut ends[..edges.len()];
        ends.iter_mut().zip(&*edges).for_each(|(ends, edge)| *ends = [edge.a, edge.b]);
        // Three steps up reach nearly every root.
        for _ in 0..3 {
            for end in ends.as_flattened_mut() {
                let parent = self.parents[*end as usize];
                *end = std::hint::select_unpredictable(parent < 0, *end, parent as u32);
            }
        }
        for (edge, &[a, b]) in edges.iter_mut().zip(&*ends) {
            if a != b && self.merge(a, b, edge.weight) {
                edge.b = edge.a;
            }
        }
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

    /// Whether the two points were in different parts.
    #[inline]
    fn merge(&mut self, a: u32, b: u32, weight: f64) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.merges.push(Edge::new(large, small, weight));
            self.offsets.push(self.parents[large].unsigned_abs());
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
        }
        a != b
    }

    /// Lays the points in a row. Parts that no edge connects merge last, at infinity.
    pub(crate) fn into_dendrogram(mut self) -> Dendrogram {
        let points = self.parents.len();
        for point in 1..points {
            if self.parents[point] < 0 {
                self.merge(0, point as u32, f64::INFINITY);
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
