use serde::{Deserialize, Serialize};

use crate::{EmbedError, MAX_WINDOW, Pooling};

/// The arithmetic that the encoder runs in.
///
/// ```
/// use protclass_embed::{EmbedParams, Precision};
///
/// assert_eq!(EmbedParams::default().precision, Precision::Quantised);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Precision {
    /// 8-bit integers in the linear layers and 16-bit ones in attention. The sums are exact, so
    /// every instruction set gives the same bits.
    #[default]
    Quantised,
    /// 32-bit floats throughout.
    Full,
}

/// How a protein becomes one vector.
///
/// ```
/// use protclass_embed::{EmbedParams, Pooling};
///
/// let params = EmbedParams::default().with_ends(510, 0).with_poolings([Pooling::Mean]);
/// assert_eq!(params.layers, [0]);
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EmbedParams {
    /// The arithmetic.
    pub precision: Precision,
    /// A protein longer than `first + last` loses its middle, and keeps this many residues at its
    /// N terminus. The two add up to at most [`MAX_WINDOW`].
    pub first: usize,
    /// The residues kept at the C terminus.
    pub last: usize,
    /// The layers to pool, counted back from the last, which is 0. Only the last has been through
    /// the final layer norm. Layers after the latest one here are not run.
    pub layers: Vec<usize>,
    /// The ways to pool each layer.
    pub poolings: Vec<Pooling>,
}

impl Default for EmbedParams {
    fn default() -> Self {
        Self {
            precision: Precision::default(),
            // With `<cls>` and `<eos>` these fill twelve blocks of tokens.
            first: 286,
            last: 96,
            layers: vec![0],
            poolings: vec![Pooling::Mean, Pooling::MeanOfFirst(32), Pooling::Max],
        }
    }
}

impl EmbedParams {
    /// Sets the arithmetic.
    #[must_use]
    pub fn with_precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Sets how many residues a long protein keeps at each end.
    #[must_use]
    pub fn with_ends(self, first: usize, last: usize) -> Self {
        Self { first, last, ..self }
    }

    /// Sets the layers, counted back from the last.
    #[must_use]
    pub fn with_layers(self, layers: impl Into<Vec<usize>>) -> Self {
        Self { layers: layers.into(), ..self }
    }

    /// Sets the poolings.
    #[must_use]
    pub fn with_poolings(self, poolings: impl Into<Vec<Pooling>>) -> Self {
        Self { poolings: poolings.into(), ..self }
    }

    pub(crate) fn check(&self, count: usize) -> Result<(), EmbedError> {
        let Self { first, last, .. } = *self;
        if !(1..=MAX_WINDOW).contains(&first.saturating_add(last)) {
            return Err(EmbedError::Ends { first, last });
        }
        if let Some(&layer) = self.layers.iter().find(|&&layer| layer >= count) {
            return Err(EmbedError::Layer { layer, count });
        }
        let is_empty =
            |pooling| matches!(pooling, &Pooling::MeanOfFirst(0) | &Pooling::MeanOfLast(0));
        if self.layers.is_empty() {
            Err(EmbedError::NothingToPool("no layers"))
        } else if self.poolings.is_empty() {
            Err(EmbedError::NothingToPool("no poolings"))
        } else if self.poolings.iter().any(is_empty) {
            Err(EmbedError::NothingToPool("a mean of no residues"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn keep_ends(&self, codes: &[u8]) -> Vec<u8> {
        let (front, rest) = codes.split_at(self.first.min(codes.len()));
        [front, &rest[rest.len().saturating_sub(self.last)..]].concat()
    }
}
