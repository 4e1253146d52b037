use protclass_ca::CaParams;
use protclass_math::{Table, View};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{PlsaParams, step::reweigh};

/// The share of a starting topic that is random. EM cannot revive a zero, or part equal topics.
const BACKGROUND: f64 = 0.05;

/// Each leading correspondence axis gives two topics: the columns at either end of it.
pub(crate) fn starting_topics(
    params: &PlsaParams,
    table: View<'_, f32>,
    rows: &[usize],
) -> Table<f32> {
    let rough = CaParams::default().with_inertia(1.0).with_tolerance(0.05);
    // A table may have few axes or none. The topics that are left over start at random.
    let ca = rough.with_max_axes(params.topics.div_ceil(2)).fit_rows(table, rows).ok();
    let ncols = table.ncols();
    let masses =
        ca.as_ref().map_or(vec![1.0 / ncols as f64; ncols], |ca| ca.column_masses().into());
    let coordinates = ca.map(|ca| ca.column_coordinates()).unwrap_or_default();

    let mut random = ChaCha8Rng::seed_from_u64(params.seed);
    let mut topics = Table::from_fn(params.topics, ncols, |_, _| 1.0 / ncols as f32);
    for topic in 0..params.topics {
        let (axis, side) = (topic / 2, if topic % 2 == 0 { 1.0 } else { -1.0 });
        let mut end = vec![0.0; ncols];
        for ((weight, mass), point) in end.iter_mut().zip(&masses).zip(coordinates.rows()) {
            *weight = point.get(axis).map_or(0.0, |position| mass * (side * position).max(0.0));
        }
        let scale = (1.0 - BACKGROUND) / end.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let weights = end.iter().zip(&masses).map(|(weight, mass)| {
            (weight * scale + BACKGROUND * mass * random.random_range(0.5..1.5)) as f32
        });
        reweigh(topics.row_mut(topic), &weights.collect::<Vec<_>>());
    }
    topics
}
