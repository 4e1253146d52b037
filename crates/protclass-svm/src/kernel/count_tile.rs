use std::{ops::Range, sync::OnceLock};

use fearless_simd::{dispatch, f32x16, prelude::*, u16x32, u32x16};
use protclass_math::{Count, Counts, simd_level};

use super::{
    LANES, Lanes,
    count_rows::{CountRows, GROUP, Group},
};

/// Up to this many queries are faster one at a time, with no copy of the references.
const FEW: usize = 4;
/// The 16-bit words in a vector.
const WORDS: usize = 32;
const VECTORS: usize = LANES / (2 * WORDS);

/// A tile of sparse rows, transposed, so that each value of a reference meets all of them in a few
/// instructions.
///
/// Dot products are exact, so every route gives the same bits. No product exceeds that of the rows'
/// lengths, which tells in advance the narrowest arithmetic that holds it.
pub(super) struct CountTile<'a> {
    counts: &'a Counts,
    rows: Range<usize>,
    largest_square: f64,
    largest_value: u16,
    bytes: OnceLock<Vec<Column>>,
    floats: OnceLock<Vec<Lanes>>,
}

/// A byte for each query. A vector has 32 queries in its low bytes and the next 32 in its high ones.
#[derive(Clone, Copy)]
#[repr(align(128))]
struct Column([[u16; WORDS]; VECTORS]);

impl<'a> CountTile<'a> {
    pub(super) fn new(counts: &'a Counts, rows: Range<usize>) -> Self {
        let largest_square = rows.clone().map(|row| counts.squared_norm(row)).fold(0, u64::max);
        let largest = |row| counts.row(row).iter().map(|count| count.value()).fold(0, u16::max);
        Self {
            counts,
            largest_square: largest_square as f64,
            largest_value: rows.clone().map(largest).fold(0, u16::max),
            rows,
            bytes: OnceLock::new(),
            floats: OnceLock::new(),
        }
    }

    fn bytes(&self) -> &[Column] {
        self.bytes.get_or_init(|| {
            let mut bytes = vec![Column([[0; WORDS]; VECTORS]); self.counts.ncols() + 1];
            for (lane, row) in self.rows.clone().enumerate() {
                let (vector, shift) = (lane / (2 * WORDS), lane / WORDS % 2 * 8);
                for count in self.counts.row(row) {
                    bytes[count.column()].0[vector][lane % WORDS] |= count.value() << shift;
                }
            }
            bytes
        })
    }

    fn floats(&self) -> &[Lanes] {
        self.floats.get_or_init(|| {
            let mut floats = vec![Lanes::ZERO; self.counts.ncols()];
            for (lane, row) in self.rows.clone().enumerate() {
                for count in self.counts.row(row) {
                    floats[count.column()].0[lane] += f32::from(count.value());
                }
            }
            floats
        })
    }

    /// The dot products with the references from `first` on.
    pub(super) fn dots(&self, references: &CountRows, first: usize, out: &mut [Lanes]) {
        if self.rows.len() > FEW {
            return dispatch!(simd_level(), simd => self.dots_with(simd, references, first, out));
        }
        for (lane, query) in self.rows.clone().enumerate() {
            let query = self.counts.dense_row(query);
            let product = |c: &Count| u64::from(query[c.column()]) * u64::from(c.value());
            for (row, out) in (first..).zip(&mut *out) {
                out.0[lane] = references.counts.row(row).iter().map(product).sum::<u64>() as f32;
            }
        }
    }

    #[inline(always)]
    fn dots_with<S: Simd>(&self, simd: S, references: &CountRows, first: usize, out: &mut [Lanes]) {
        let in_bytes = references.is_grouped() && self.largest_value < 256;
        for (row, out) in (first..).zip(out) {
            let squared_bound = self.largest_square * references.counts.squared_norm(row) as f64;
            let fits = |bits: u32| squared_bound < (1_u64 << (2 * bits)) as f64;
            if in_bytes && fits(u16::BITS) {
                let (columns, groups) = (self.bytes(), references.groups(row));
                match self.largest_value {
                    ..64 => in_u16::<S, GROUP>(simd, columns, groups, out),
                    64..128 => in_u16::<S, 2>(simd, columns, groups, out),
                    _ => in_u16::<S, 1>(simd, columns, groups, out),
                }
            } else if fits(f32::MANTISSA_DIGITS) {
                in_f32(simd, self.floats(), references.plain(row), out);
            } else {
                in_f64(self.floats(), references.plain(row), out);
            }
        }
    }
}

/// `SUMMED` columns are added before a multiplication, and their sum must fit in a byte.
#[inline(always)]
fn in_u16<S: Simd, const SUMMED: usize>(
    simd: S,
    columns: &[Column],
    reference: &[Group],
    out: &mut Lanes,
) {
    let zeros = [u16x32::splat(simd, 0); VECTORS];
    let (mut both, mut high) = (zeros, zeros);
    for group in reference {
        let value: u16x32<S> = u32x16::splat(simd, group.value_twice).bitcast();
        for part in group.columns.as_chunks::<SUMMED>().0 {
            let mut sums = zeros;
            for &column in part {
                for (sum, words) in sums.iter_mut().zip(&columns[column as usize].0) {
                    *sum += u16x32::from_slice(simd, words);
                }
            }
            for vector in 0..VECTORS {
                both[vector] += sums[vector] * value;
                high[vector] += (sums[vector] >> 8) * value;
            }
        }
    }
    for (vector, out) in out.0.as_chunks_mut::<{ 2 * WORDS }>().0.iter_mut().enumerate() {
        // The sums wrap, so the high bytes' share can be taken out once, at the end.
        let (low, high) =
            ((both[vector] - (high[vector] << 8)).to_array(), high[vector].to_array());
        for lane in 0..WORDS {
            out[lane] = f32::from(low[lane]);
            out[WORDS + lane] = f32::from(high[lane]);
        }
    }
}

#[inline(always)]
fn in_f32<S: Simd>(simd: S, columns: &[Lanes], reference: &[Count], out: &mut Lanes) {
    let mut sums = [f32x16::splat(simd, 0.0); LANES / 16];
    for count in reference {
        let value = f32x16::splat(simd, f32::from(count.value()));
        for (sum, part) in sums.iter_mut().zip(columns[count.column()].0.as_chunks::<16>().0) {
            *sum = f32x16::from_slice(simd, part).mul_add(value, *sum);
        }
    }
    for (sum, part) in sums.iter().zip(out.0.as_chunks_mut::<16>().0) {
        sum.store_slice(part);
    }
}

#[inline(always)]
fn in_f64(columns: &[Lanes], reference: &[Count], out: &mut Lanes) {
    let mut sums = [0.0; LANES];
    for count in reference {
        for (sum, &query) in sums.iter_mut().zip(&columns[count.column()].0) {
            *sum += f64::from(query) * f64::from(count.value());
        }
    }
    out.0 = sums.map(|sum| sum as f32);
}
