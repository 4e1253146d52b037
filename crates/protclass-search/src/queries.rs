//! The index of the queries, past which the database is streamed.

use protclass_seq::UNKNOWN;
use rayon::prelude::*;

use crate::{
    filter::REACH,
    mask::masked,
    preset::Preset,
    scoring::BORDER,
    seeds::{KEY_COUNT, Seed, SeedTable, Seeder, Shape, fingerprints},
};

/// The most times that one query indexes a key. It bounds the work on long tandem repeats.
const MAX_REPEATS: u8 = 12;

#[derive(Debug)]
pub(crate) struct Queries {
    /// All queries, with [`BORDER`]s around each. A seed's place is a position here.
    pub(crate) codes: Vec<u8>,
    starts: Vec<u32>,
    /// The seeds of each shape.
    pub(crate) tables: Vec<SeedTable>,
}

impl Queries {
    pub(crate) fn new(queries: &[&[u8]], preset: &Preset) -> Self {
        let (mut codes, mut starts) = (vec![BORDER; REACH], Vec::with_capacity(queries.len()));
        for query in queries {
            starts.push(codes.len() as u32);
            codes.extend_from_slice(query);
            codes.extend_from_slice(&[BORDER; REACH]);
        }
        let masked: Vec<_> = queries.par_iter().map(|query| masked(query)).collect();
        let table = |&shape| index(queries, &masked, &starts, shape);
        Self { tables: preset.shapes.par_iter().map(table).collect(), codes, starts }
    }

    /// The query that holds a place, and the place where it starts.
    pub(crate) fn locate(&self, place: u32) -> (u32, u32) {
        let query = self.starts.partition_point(|&start| start <= place) - 1;
        (query as u32, self.starts[query])
    }
}

fn index(queries: &[&[u8]], masked: &[Vec<u8>], starts: &[u32], shape: Shape) -> SeedTable {
    let mut seeds = Vec::with_capacity(queries.iter().map(|query| query.len()).sum());
    let (mut seeder, mut repeats) = (Seeder::default(), vec![0; KEY_COUNT]);
    for ((query, masked), &start) in queries.iter().zip(masked).zip(starts) {
        let keys = seeder.keys(masked, shape);
        for (at, (&key, fingerprint)) in keys.iter().zip(fingerprints(query)).enumerate() {
            let repeats = &mut repeats[usize::from(key)];
            if *repeats < MAX_REPEATS && shape.iter().all(|offset| masked[at + offset] != UNKNOWN) {
                *repeats += 1;
                seeds.push(Seed { fingerprint, place: start + at as u32, key });
            }
        }
        keys.iter().for_each(|&key| repeats[usize::from(key)] = 0);
    }
    let mut table = SeedTable::default();
    table.fill(&seeds);
    table
}
