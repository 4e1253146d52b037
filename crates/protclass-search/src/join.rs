//! Matches the seeds of a block of targets with those of the queries.

use fearless_simd::{dispatch, prelude::*, u64x8};
use protclass_math::simd_level;
use protclass_seq::MAX_SEQUENCE_LENGTH;

use crate::{
    candidates::Target,
    preset::Preset,
    queries::Queries,
    seeds::{KEY_COUNT, Seed, SeedTable, Seeder, Shape, fingerprints},
};

/// A target seed's place has its position in the low bits, and its target in the rest.
const POSITION_BITS: u32 = MAX_SEQUENCE_LENGTH.next_power_of_two().ilog2();
pub(crate) const MAX_BLOCK_TARGETS: usize = 1 << (u32::BITS - POSITION_BITS);
/// Targets with more matches are joined fewer at a time, which bounds memory when all are alike.
const MAX_MATCHES: usize = 1 << 21;
/// The matches that a target's buffer keeps room for from one block to the next.
const KEPT_CAPACITY: usize = 1024;

/// Equal seeds with similar fingerprints.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SeedMatch {
    pub(crate) query_place: u32,
    pub(crate) target_position: u32,
}

/// The buffers of one thread.
#[derive(Debug, Default)]
pub(crate) struct Joiner {
    seeder: Seeder,
    seeds: Vec<Seed>,
    table: SeedTable,
    matches: Vec<Vec<SeedMatch>>,
    /// The most targets to join at once, learnt from earlier joins.
    stride: Option<usize>,
}

impl Joiner {
    /// The matches of the first targets of the block: as many as fit, and at least one.
    ///
    /// The matches between one query and one target come in an order that only they decide.
    pub(crate) fn join(
        &mut self,
        queries: &Queries,
        preset: &Preset,
        block: &[Target],
    ) -> &mut [Vec<SeedMatch>] {
        loop {
            let count = block.len().min(self.stride.unwrap_or(usize::MAX));
            let Some(found) = self.try_join(queries, preset, &block[..count]) else {
                self.stride = Some(count.div_ceil(3));
                continue;
            };
            if found < MAX_MATCHES / 3 && count < block.len() {
                self.stride = Some(count + count.div_ceil(2));
            }
            return &mut self.matches;
        }
    }

    /// The number of matches, or `None` if there are too many.
    fn try_join(&mut self, queries: &Queries, preset: &Preset, block: &[Target]) -> Option<usize> {
        self.matches.resize(block.len(), Vec::new());
        for matches in &mut self.matches {
            matches.clear();
            matches.shrink_to(KEPT_CAPACITY);
        }
        let mut room = if block.len() > 1 { MAX_MATCHES } else { usize::MAX };
        for (&shape, query_table) in preset.shapes.iter().zip(&queries.tables) {
            dispatch!(simd_level(), _simd => self.collect_seeds(block, shape, query_table));
            self.table.fill(&self.seeds);
            let (targets, limit) = (&self.table, preset.max_distance);
            room = dispatch!(simd_level(), simd => {
                compare(simd, query_table, targets, limit, room, &mut self.matches)
            })?;
        }
        Some(self.matches.iter().map(Vec::len).sum())
    }

    #[inline(always)]
    fn collect_seeds(&mut self, block: &[Target], shape: Shape, queries: &SeedTable) {
        self.seeds.clear();
        for (target, codes) in block.iter().map(Target::codes).enumerate() {
            let keys = self.seeder.keys(codes, shape);
            for (at, (&key, fingerprint)) in keys.iter().zip(fingerprints(codes)).enumerate() {
                if !queries.bucket(key.into()).is_empty() {
                    let place = (target << POSITION_BITS | at) as u32;
                    self.seeds.push(Seed { fingerprint, place, key });
                }
            }
        }
    }
}

/// Compares all pairs of fingerprints with the same key, and returns the room that is left.
#[inline(always)]
fn compare<S: Simd>(
    simd: S,
    queries: &SeedTable,
    targets: &SeedTable,
    max_distance: u64,
    mut room: usize,
    matches: &mut [Vec<SeedMatch>],
) -> Option<usize> {
    let limit = u64x8::splat(simd, max_distance);
    for key in 0..KEY_COUNT {
        let (query_bucket, target_bucket) = (queries.bucket(key), targets.bucket(key));
        if target_bucket.is_empty() {
            continue;
        }
        let fingerprints = &targets.fingerprints[target_bucket.clone()];
        let places = &targets.places[target_bucket];
        for first in query_bucket.clone().step_by(32) {
            let chunk = &queries.fingerprints[first..first + 32];
            let vectors = [
                u64x8::from_slice(simd, &chunk[..8]),
                u64x8::from_slice(simd, &chunk[8..16]),
                u64x8::from_slice(simd, &chunk[16..24]),
                u64x8::from_slice(simd, &chunk[24..]),
            ];
            let in_bucket = u64::MAX >> (64 - (query_bucket.end - first).min(32));
            for (&fingerprint, &place) in fingerprints.iter().zip(places) {
                let fingerprint = u64x8::splat(simd, fingerprint);
                let mut near = 0;
                for (index, &vector) in vectors.iter().enumerate() {
                    let distances = (vector ^ fingerprint).count_ones();
                    near |= distances.simd_le(limit).to_bitmask() << (8 * index);
                }
                near &= in_bucket;
                while near != 0 {
                    room = room.checked_sub(1)?;
                    matches[(place >> POSITION_BITS) as usize].push(SeedMatch {
                        query_place: queries.places[first + near.trailing_zeros() as usize],
                        target_position: place & ((1 << POSITION_BITS) - 1),
                    });
                    near &= near - 1;
                }
            }
        }
    }
    Some(room)
}
