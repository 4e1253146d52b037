use fearless_simd::dispatch;
use protclass_math::{
    ShapeError, Table, View,
    dense::{Factor, Product},
    simd_level,
};
use rayon::prelude::*;

use crate::{
    Plsa, PlsaError, PlsaParams,
    start::starting_topics,
    step::{BATCH, Batch, PackedTopics, RowTotal, reweigh, row_totals, uniform_mixtures},
};

/// Runs of rows that are summed apart. Their number is fixed so that rounding is too.
const PARTS: usize = 16;

pub(crate) fn fit(
    params: &PlsaParams,
    table: View<'_, f32>,
    rows: &[usize],
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Plsa, PlsaError> {
    if rows.is_empty() {
        return Err(PlsaError::NoRows);
    }
    let totals = row_totals(table, rows.iter().copied())?;
    let grand_total: f64 = totals.iter().map(|(_, total)| total).sum();
    let mut topics = starting_topics(params, table, rows);
    let mut mixtures = uniform_mixtures(rows.len(), params.topics);

    let part_len = rows.len().div_ceil(PARTS).next_multiple_of(BATCH);
    let new_part = |rows| Part {
        rows,
        grand_total,
        factors: Table::zeros(params.topics, table.ncols()),
        divergence: 0.0,
    };
    let mut parts: Vec<Part> = totals.chunks(part_len).map(new_part).collect();
    let mut divergences: Vec<f64> = Vec::new();
    for remaining in (1..=params.max_iterations).rev() {
        let packed = PackedTopics::new(&topics);
        let shares = mixtures.as_mut_slice().par_chunks_mut(part_len * params.topics);
        shares.zip(&mut parts).try_for_each_init(Batch::default, |batch, (mixtures, part)| {
            part.sweep(table, &packed, mixtures, batch)
        })?;
        improve_topics(&mut topics, &parts);

        let divergence: f64 = parts.iter().map(|part| part.divergence).sum();
        let stalled = |before: &f64| before - divergence <= params.tolerance * divergence;
        let done = divergences.last().is_some_and(stalled);
        divergences.push(divergence);
        progress(if done { remaining } else { 1 });
        if done {
            break;
        }
    }
    Ok(Plsa::new(topics, params.fold_in_iterations, divergences))
}

/// A run of rows, and its share of the sums of an iteration.
struct Part<'a> {
    rows: &'a [RowTotal],
    grand_total: f64,
    /// What to multiply the topics by.
    factors: Table<f32>,
    divergence: f64,
}

impl Part<'_> {
    /// Improves the rows' mixtures. The sums come from the mixtures as they were, as EM requires.
    fn sweep(
        &mut self,
        table: View<'_, f32>,
        topics: &PackedTopics,
        mixtures: &mut [f32],
        batch: &mut Batch,
    ) -> Result<(), ShapeError> {
        let (count, ncols) = (self.factors.nrows(), self.factors.ncols());
        self.factors.as_mut_slice().fill(0.0);
        self.divergence = 0.0;
        for (rows, mixtures) in self.rows.chunks(BATCH).zip(mixtures.chunks_mut(BATCH * count)) {
            let mass = |row: usize| rows[row].1 / self.grand_total;
            let weighted = Table::from_fn(rows.len(), count, |row, topic| {
                mixtures[row * count + topic] * mass(row) as f32
            });
            batch.load(table, rows);
            batch.improve(topics, mixtures)?;
            let (left, right) = (Factor::from(&weighted), Factor::new(&batch.ratios, ncols));
            f32::add_product(self.factors.as_mut_slice(), 1.0, left.transpose(), right)?;
            let lines = batch.profiles.chunks_exact(ncols).zip(batch.ratios.chunks_exact(ncols));
            for (row, (profile, ratios)) in lines.enumerate() {
                self.divergence += mass(row) * divergence(profile, ratios);
            }
        }
        Ok(())
    }
}

fn improve_topics(topics: &mut Table<f32>, parts: &[Part]) {
    let ncols = topics.ncols();
    topics.as_mut_slice().par_chunks_mut(ncols).enumerate().for_each(|(index, topic)| {
        let mut factors = vec![0.0; ncols];
        for part in parts {
            factors.iter_mut().zip(part.factors.row(index)).for_each(|(sum, term)| *sum += term);
        }
        reweigh(topic, &factors);
    });
}

/// The sum of `profile * ln(ratios)`.
fn divergence(profile: &[f32], ratios: &[f32]) -> f64 {
    const LANES: usize = 64;
    let mut sums = [0.0; LANES];
    dispatch!(simd_level(), _ => {
        for (shares, ratios) in profile.chunks(LANES).zip(ratios.chunks(LANES)) {
            for ((sum, share), &ratio) in sums.iter_mut().zip(shares).zip(ratios) {
                *sum += share * ln(ratio);
            }
        }
    });
    sums.into_iter().map(f64::from).sum()
}

/// A logarithm that vectorises, and is finite at zero. The standard one would take as long as the
/// matrix products.
#[inline(always)]
fn ln(x: f32) -> f32 {
    // Split x into a power of two and a factor within the square root of two of one.
    let bits = x.abs().to_bits().cast_signed();
    let twos = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits().cast_signed()) >> 23;
    let factor = f32::from_bits((bits - (twos << 23)).cast_unsigned());
    let s = (factor - 1.0) / (factor + 1.0);
    let t = s * s;
    twos as f32 * std::f32::consts::LN_2 + s * (2.0 + t * (2.0 / 3.0 + t * (0.4 + t * (2.0 / 7.0))))
}

#[cfg(test)]
mod tests {
    #[test]
    fn ln_is_close_to_the_standard_one() {
        for step in -40_000..40_000 {
            let x = (step as f32 / 1000.0).exp();
            let exact = f64::from(x).ln();
            assert!((f64::from(super::ln(x)) - exact).abs() <= 4e-7 * exact.abs(), "{x}");
        }
        assert!(super::ln(0.0).is_finite());
    }
}
