//! The thresholds behind each [`Sensitivity`].

use crate::{SearchParams, Sensitivity, seeds::Shape};

/// The shapes overlap little at any shift, so they tend to match in different places.
const SHAPES: [Shape; 2] = [[0, 1, 3, 7], [0, 3, 4, 5]];

#[derive(Debug)]
pub(crate) struct Preset {
    pub(crate) shapes: &'static [Shape],
    /// The most bits in which the fingerprints of a seed match may differ. Chance gives about 28.
    pub(crate) max_distance: u64,
    /// The least score of an ungapped segment.
    pub(crate) min_segment_score: i32,
    /// The most targets of one group that are aligned with a query.
    pub(crate) shortlist_len: usize,
}

impl Preset {
    pub(crate) fn of(params: &SearchParams) -> Self {
        let shortlist_len = |spare| params.max_hits.saturating_mul(2).saturating_add(spare);
        match params.sensitivity {
            Sensitivity::Fast => Self {
                shapes: &SHAPES[..1],
                max_distance: 13,
                min_segment_score: 45,
                shortlist_len: shortlist_len(16),
            },
            Sensitivity::Sensitive => Self {
                shapes: &SHAPES,
                max_distance: 18,
                min_segment_score: 40,
                shortlist_len: shortlist_len(48),
            },
        }
    }
}
