use std::{ops::Range, sync::OnceLock};

use fearless_simd::{dispatch, f32x16, prelude::*, u16x32};
use protclass_math::{Count, Counts, simd_level};

use super::{LANES, Lanes};

const HALF: usize = LANES / 2;

/// A tile of sparse rows, transposed, so that each value of a reference meets all of them in a few
/// instructions.
///
/// Dot products are exact. No product exceeds that of the rows' lengths, which tells in advance the
/// narrowest arithmetic that holds it.
pub(super) struct CountTile<'a> {
    counts: &'a Counts,
    rows: Range<usize>,
    largest_square: f64,
    /// A byte for each query in each column, unless a count is too large.
    bytes: Option<Vec<Bytes>>,
    floats: OnceLock<Vec<Lanes>>,
}

/// The first half of the queries in the low bytes, and the second half in the high bytes.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bytes([u16; HALF]);

impl<'a> CountTile<'a> {
    pub(super) fn new(counts: &'a Counts, rows: Range<usize>) -> Self {
        let largest_square = rows.clone().map(|row| counts.squared_norm(row)).max().unwrap_or(0);
        let mut bytes = vec![Bytes([0; HALF]); counts.ncols()];
        let mut bits = 0;
        for (lane, row) in rows.clone().enumerate() {
            for count in counts.row(row) {
                bits |= count.value();
                bytes[count.column()].0[lane % HALF] |= count.value() << (lane / HALF * 8);
            }
        }
        let bytes = (bits < 256).then_some(bytes);
        Self { counts, rows, largest_square: largest_square as f64, bytes, floats: OnceLock::new() }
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
    pub(super) fn dots(&self, references: &Counts, first: usize, out: &mut [Lanes]) {
        dispatch!(simd_level(), simd => self.dots_with(simd, references, first, out));
    }

    #[inline(always)]
    fn dots_with<S: Simd>(&self, simd: S, references: &Counts, first: usize, out: &mut [Lanes]) {
        for (row, out) in (first..).zip(out) {
            let squared_bound = self.largest_square * references.squared_norm(row) as f64;
            let fits = |bits: u32| squared_bound < (1_u64 << (2 * bits)) as f64;
            let reference = references.row(row);
            match &self.bytes {
                Some(bytes) if fits(u16::BITS) => in_u16(simd, bytes, reference, out),
                _ if fits(f32::MANTISSA_DIGITS) => in_f32(simd, self.floats(), reference, out),
                _ => in_f64(self.floats(), reference, out),
            }
        }
    }
}

#[inline(always)]
fn in_u16<S: Simd>(simd: S, columns: &[Bytes], reference: &[Count], out: &mut Lanes) {
    let (mut both, mut high) = (u16x32::splat(simd, 0), u16x32::splat(simd, 0));
    for count in reference {
        let column = u16x32::from_slice(simd, &columns[count.column()].0);
        let value = u16x32::splat(simd, count.value());
        both += column * value;
        high += (column >> 8) * value;
    }
    // The sums wrap, so the high bytes' share can be taken out once, at the end.
    let (low, high) = ((both - (high << 8)).to_array(), high.to_array());
    for lane in 0..HALF {
        out.0[lane] = f32::from(low[lane]);
        out.0[HALF + lane] = f32::from(high[lane]);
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
