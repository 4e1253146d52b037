use std::{ops::Range, sync::Arc};

use fearless_simd::dispatch;
use protclass_math::{Packed, exp, simd_level};
use rayon::prelude::*;

use super::{
    FittedTerm, Prepared,
    count_tile::CountTile,
    prepared::{PreparedView, Rows},
};

/// The queries in a tile. Each has a vector lane of its own, so none affects another.
pub(crate) const LANES: usize = 128;
/// References in one task, whose sums stay in cache while the views go by.
pub(super) const CHUNK: usize = 256;
/// The lanes that are summed at once. Those after the last query are skipped.
const PART: usize = 32;

/// One value for each query of a tile.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);

    /// Takes up to [`LANES`] values, and fills up with zeros.
    pub(crate) fn of(values: impl IntoIterator<Item = f32>) -> Self {
        let mut lanes = Self::ZERO;
        lanes.0.iter_mut().zip(values).for_each(|(lane, value)| *lane = value);
        lanes
    }
}

/// The rows of a tile, out of `len` rows in all.
pub(crate) fn tile_rows(index: usize, len: usize) -> Range<usize> {
    index * LANES..len.min((index + 1) * LANES)
}

/// One view of a tile of queries, laid out for taking dot products with references.
struct Tile<'a> {
    products: Products<'a>,
    references: &'a PreparedView,
    len: usize,
    scales: Lanes,
    squares: Lanes,
}

enum Products<'a> {
    Counts(CountTile<'a>),
    Dense(Packed),
}

impl<'a> Tile<'a> {
    fn new(queries: &'a PreparedView, rows: Range<usize>, references: &'a PreparedView) -> Self {
        let products = match &queries.rows {
            Rows::Counts(all) => Products::Counts(CountTile::new(&all.counts, rows.clone())),
            Rows::Dense(table) => {
                let rows: Vec<usize> = rows.clone().collect();
                Products::Dense(Packed::new(table.select(&rows).view()))
            }
        };
        let lanes = |values: &[f32]| Lanes::of(values[rows.clone()].iter().copied());
        let (scales, squares) = (lanes(&queries.scales), lanes(&queries.squares));
        Self { products, references, len: rows.len(), scales, squares }
    }

    fn dots(&self, first: usize, out: &mut [Lanes]) {
        match (&self.products, &self.references.rows) {
            (Products::Counts(tile), Rows::Counts(counts)) => tile.dots(counts, first, out),
            (Products::Dense(packed), Rows::Dense(table)) => {
                let rows: Vec<&[f32]> = (first..first + out.len()).map(|r| table.row(r)).collect();
                let mut dots = vec![0.0; rows.len() * packed.nrows()];
                packed.dots_into(&rows, 0..packed.nrows(), &mut dots).expect("one kernel's widths");
                for (out, dots) in out.iter_mut().zip(dots.chunks(packed.nrows())) {
                    out.0[..dots.len()].copy_from_slice(dots);
                }
            }
            _ => unreachable!("one kernel prepared both sides"),
        }
    }

    /// Adds this view's term to the sums. Every step is symmetric in the query and the reference.
    #[inline(always)]
    fn add(&self, term: &FittedTerm, first: usize, dots: &[Lanes], sums: &mut [Lanes]) {
        let (weight, gamma) = (term.weight, term.gamma);
        let references = self.references.scales[first..].iter();
        let references = references.zip(&self.references.squares[first..]);
        for ((sums, dots), (&scale, &square)) in sums.iter_mut().zip(dots).zip(references) {
            let lanes = sums.0.as_chunks_mut::<PART>().0.iter_mut().zip(parts(dots));
            let lanes = lanes.zip(parts(&self.scales).iter().zip(parts(&self.squares)));
            for ((sums, dots), (scales, squares)) in lanes.take(self.len.div_ceil(PART)) {
                if let Some(gamma) = gamma {
                    for i in 0..PART {
                        let distance =
                            (squares[i] + square) - dots[i] * (scales[i] * (2.0 * scale));
                        sums[i] +=
                            weight * exp(-gamma * if distance > 0.0 { distance } else { 0.0 });
                    }
                } else {
                    for i in 0..PART {
                        sums[i] += weight * (dots[i] * (scales[i] * scale));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn parts(lanes: &Lanes) -> &[[f32; PART]] {
    lanes.0.as_chunks().0
}

/// For each job of queries and references under one kernel: the values of the queries in `rows`
/// against the first `len` references. Successive jobs share the dot products of shared counts.
pub(super) fn strips(
    jobs: &[(&Prepared, &Prepared)],
    rows: Range<usize>,
    len: usize,
) -> Vec<Vec<Lanes>> {
    let steps = plan(jobs, rows);
    let mut strips = vec![Vec::new(); jobs.len()];
    let mut chunks: Vec<Vec<&mut [Lanes]>> = (0..len.div_ceil(CHUNK)).map(|_| vec![]).collect();
    for strip in &mut strips {
        *strip = vec![Lanes::ZERO; len];
        chunks.iter_mut().zip(strip.chunks_mut(CHUNK)).for_each(|(chunk, sums)| chunk.push(sums));
    }
    chunks.into_par_iter().enumerate().for_each(|(index, mut sums)| {
        let mut dots = vec![Lanes::ZERO; sums[0].len()];
        for shared in steps.chunk_by(|a, b| Arc::ptr_eq(&a.tile, &b.tile)) {
            shared[0].tile.dots(index * CHUNK, &mut dots);
            for Step { job, term, tile } in shared {
                dispatch!(simd_level(), _simd => tile.add(term, index * CHUNK, &dots, sums[*job]));
            }
        }
        for (sums, (queries, _)) in sums.iter_mut().zip(jobs) {
            raise(sums, queries.kernel.power);
        }
    });
    strips
}

/// One term to add to one job's sums.
struct Step<'a> {
    job: usize,
    term: &'a FittedTerm,
    tile: Arc<Tile<'a>>,
}

fn plan<'a>(jobs: &[(&'a Prepared, &'a Prepared)], rows: Range<usize>) -> Vec<Step<'a>> {
    let same = |a: &PreparedView, b: &PreparedView| match (&a.rows, &b.rows) {
        (Rows::Counts(a), Rows::Counts(b)) => a.counts.is_clone_of(&b.counts),
        _ => false,
    };
    let mut steps: Vec<Step> = Vec::new();
    for view in 0..jobs.iter().map(|(queries, _)| queries.views.len()).max().unwrap_or(0) {
        let mut last: Option<(&PreparedView, Arc<Tile>)> = None;
        for (job, (queries, references)) in jobs.iter().enumerate() {
            let Some(term) = queries.kernel.terms.get(view).filter(|term| term.weight > 0.0) else {
                continue;
            };
            let (queries, references) = (&queries.views[view], &references.views[view]);
            let tile = match last {
                Some((seen, tile)) if same(seen, queries) && same(tile.references, references) => {
                    tile
                }
                _ => Arc::new(Tile::new(queries, rows.clone(), references)),
            };
            last = Some((queries, Arc::clone(&tile)));
            steps.push(Step { job, term, tile });
        }
    }
    steps
}

fn raise(sums: &mut [Lanes], power: u32) {
    for lanes in sums {
        let base = lanes.0;
        for _ in 1..power {
            lanes.0.iter_mut().zip(&base).for_each(|(value, base)| *value *= base);
        }
    }
}
