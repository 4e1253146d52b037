//! Lowest common ancestors in a dendrogram, as the latest merge between two places.

use crate::kruskal::Dendrogram;

/// Places in a block. Only whole blocks are in the sparse table, which keeps it in cache.
const BLOCK: usize = 64;

pub(crate) struct Lca {
    /// How many merges came before the one just before each place.
    ranks: Vec<u32>,
    /// The latest merge from the start of each place's block to it, and from it to the block's end.
    around: Vec<[u32; 2]>,
    /// Level `l` has the latest merge in each run of `2^l` blocks.
    levels: Vec<Vec<u32>>,
}

impl Lca {
    pub(crate) fn new(dendrogram: &Dendrogram) -> Self {
        let mut ranks = vec![0; dendrogram.places.len()];
        dendrogram.splits.iter().zip(0..).for_each(|(&split, rank)| ranks[split as usize] = rank);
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
        let mut levels = vec![blocks];
        for level in 0..levels[0].len().ilog2() as usize {
            let pairs = levels[level].iter().zip(&levels[level][1 << level..]);
            levels.push(pairs.map(|(&left, &right)| left.max(right)).collect());
        }
        Self { ranks, around, levels }
    }

    /// How many merges came before the one that first joins two different places.
    #[inline]
    pub(crate) fn rank(&self, a: u32, b: u32) -> usize {
        let (start, end) = (a.min(b) as usize, a.max(b) as usize);
        let between = start / BLOCK + 1..end / BLOCK;
        if between.start > between.end {
            return self.ranks[start + 1..=end].iter().fold(0, |a, &b| a.max(b)) as usize;
        }
        let mut rank = self.around[start][1].max(self.around[end][0]);
        if let Some(level) = between.len().checked_ilog2() {
            let runs = &self.levels[level as usize];
            rank = rank.max(runs[between.start]).max(runs[between.end - (1 << level)]);
        }
        rank as usize
    }
}
