//! Lowest common ancestors in a dendrogram, as the latest merge between two places.

use crate::kruskal::Dendrogram;

/// Places in a block. Only whole blocks are in the sparse table, which keeps it in cache.
const BLOCK: usize = 64;

/// What a query needs of one point, side by side so that it costs one cache miss.
#[derive(Clone, Copy, Default)]
struct End {
    place: u32,
    /// The latest merge from the start of the point's block to the point.
    before: u32,
    /// The latest merge from the point to the end of its block.
    after: u32,
}

pub(crate) struct Lca<'a> {
    ranks: &'a [u32],
    ends: Vec<End>,
    /// Level `l` has the latest merge in each run of `2^l` blocks.
    levels: Vec<Vec<u32>>,
}

impl<'a> Lca<'a> {
    pub(crate) fn new(dendrogram: &'a Dendrogram) -> Self {
        let ranks = &dendrogram.ranks[..];
        let mut around = vec![[0; 2]; ranks.len()];
        let mut blocks = Vec::new();
        for (around, ranks) in around.chunks_mut(BLOCK).zip(ranks.chunks(BLOCK)) {
            let (mut before, mut after) = (0, 0);
            for (left, right) in (0..ranks.len()).zip((0..ranks.len()).rev()) {
                before = ranks[left].max(before);
                (around[left][0], around[right][1]) = (before, after);
                after = ranks[right].max(after);
            }
            blocks.push(before);
        }
        let end = |&place: &u32| {
            let [before, after] = around[place as usize];
            End { place, before, after }
        };
        let mut levels = vec![blocks];
        for level in 0..levels[0].len().ilog2() as usize {
            let pairs = levels[level].iter().zip(&levels[level][1 << level..]);
            levels.push(pairs.map(|(&left, &right)| left.max(right)).collect());
        }
        Self { ranks, ends: dendrogram.places.iter().map(end).collect(), levels }
    }

    /// The rank of the merge that first joins two different points.
    #[inline]
    pub(crate) fn rank(&self, a: u32, b: u32) -> usize {
        let (a, b) = (&self.ends[a as usize], &self.ends[b as usize]);
        let (left, right) = std::hint::select_unpredictable(a.place < b.place, (a, b), (b, a));
        let (start, end) = (left.place as usize, right.place as usize);
        let between = start / BLOCK + 1..end / BLOCK;
        if between.start > between.end {
            return self.ranks[start + 1..=end].iter().fold(0, |a, &b| a.max(b)) as usize;
        }
        let mut rank = left.after.max(right.before);
        if let Some(level) = between.len().checked_ilog2() {
            let runs = &self.levels[level as usize];
            rank = rank.max(runs[between.start]).max(runs[between.end - (1 << level)]);
        }
        rank as usize
    }
}
