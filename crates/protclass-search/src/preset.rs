//! The thresholds behind each [`Sensitivity`].

use crate::{SearchParams, Sensitivity, seeds::Shape};

pub(crate) fn tune<T: std::str::FromStr>(name: &str, default: T) -> T {
    std::env::var(format!("T_{name}")).ok().and_then(|text| text.parse().ok()).unwrap_or(default)
}

/// Few of their offset differences repeat, so the shapes tend to match in different places.
const SHAPES: [Shape; 6] =
    [[0, 1, 3, 7], [0, 3, 4, 5], [0, 2, 7, 10], [0, 4, 6, 9], [0, 1, 2, 8], [0, 5, 8, 9]];

#[derive(Debug)]
pub(crate) struct Preset {
    pub(crate) shapes: &'static [Shape],
    /// The most bits in which the fingerprints of a seed match may differ.
    pub(crate) max_distance: u64,
    /// The same for the filter that follows.
    pub(crate) max_fine_distance: u8,
    /// The least score of an ungapped segment.
    pub(crate) min_segment_score: i32,
    /// The most targets of one group that are aligned with a query.
    pub(crate) shortlist_len: usize,
}

impl Preset {
    pub(crate) fn of(params: &SearchParams) -> Self {
        let (shapes, max_distance, min_segment_score, spare) = match params.sensitivity {
            Sensitivity::Fast => (1, 13, 45, 16),
            Sensitivity::Sensitive => (3, 16, 40, 48),
        };
        Self {
            shapes: &SHAPES[..tune("SHAPES", shapes)],
            max_distance: tune("DIST", max_distance),
            max_fine_distance: tune("FINE", 86),
            min_segment_score: tune("SEG", min_segment_score),
            shortlist_len: params.max_hits.saturating_mul(2).saturating_add(tune("SPARE", spare)),
        }
    }
}
