use fearless_simd::dispatch;
use protclass_math::{View, simd_level};
use rayon::prelude::*;

use super::{Svm, binary::Machine, calibration::probabilities};
use crate::{
    Gram, Prepared, Samples,
    error::{Result, SvmError, check_indices, check_size},
    kernel::{LANES, Lanes, tile_rows},
};

/// What an [`Svm`] says of one sample.
///
/// ```
/// use protclass_svm::{Example, Gram, SvmParams};
///
/// let gram = Gram::from_fn(3, &|i, j| if i == j { 1.0 } else { 0.0 })?;
/// let examples = [0, 1, 2].map(|row| Example::new(row, row));
/// let svm = SvmParams::default().fit_gram(&gram, &examples, 3)?;
/// let prediction = &svm.predict_gram(&gram, &[1])?[0];
/// assert_eq!((prediction.class, prediction.votes[1], prediction.margins[1]), (1, 2, 1.0));
/// # Ok::<(), protclass_svm::SvmError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The class with the most votes. A tie goes to the larger margin, then to the earlier class.
    pub class: usize,
    /// The value of each pair's machine, in the order of [`Svm::pairs`], positive for the first
    /// class. A class without examples loses by 1.
    pub decisions: Vec<f64>,
    /// How many other classes with examples each class beats.
    pub votes: Vec<u32>,
    /// Each class's worst value against another class with examples, so at most one is positive.
    /// It is -1 for a class without examples, and 1 for a class that alone has any.
    pub margins: Vec<f64>,
    /// The probability of each class, if the SVM was calibrated. Near a boundary the likeliest
    /// class may differ from [`class`](Self::class).
    pub probabilities: Option<Vec<f64>>,
}

impl Svm {
    /// Predicts new samples, in parallel. `support` is the rows in [`support`](Self::support), in
    /// that order, prepared by the kernel that the SVM was trained on.
    pub fn predict(&self, support: &Prepared, queries: &Samples) -> Result<Vec<Prediction>> {
        check_size("support vectors", self.support.len(), support.len())?;
        let queries = support.kernel().prepare(queries)?;
        self.predict_tiles(queries.len(), &|index| support.strip(&queries, index))
    }

    /// Predicts rows of the matrix that the SVM was trained on, in parallel.
    pub fn predict_gram(&self, gram: &Gram, rows: &[usize]) -> Result<Vec<Prediction>> {
        check_indices("row", rows.iter().chain(&self.support).copied(), gram.len())?;
        self.predict_tiles(rows.len(), &|index| {
            let rows = &rows[tile_rows(index, rows.len())];
            let lanes = |&vector| Lanes::of(rows.iter().map(|&row| gram.get(row, vector)));
            self.support.iter().map(lanes).collect()
        })
    }

    /// Predicts from any kernel's values, with a row for each query and a column for each support
    /// vector, in parallel.
    pub fn predict_values(&self, values: View<'_, f32>) -> Result<Vec<Prediction>> {
        check_size("support vectors", self.support.len(), values.ncols())?;
        self.predict_tiles(values.nrows(), &|index| {
            let rows = tile_rows(index, values.nrows());
            let lanes = |column| Lanes::of(rows.clone().map(|row| values[(row, column)]));
            (0..values.ncols()).map(lanes).collect()
        })
    }

    /// How many samples to predict at once. Each prediction has a value for every pair of classes,
    /// so with hundreds of classes a large batch would take gigabytes.
    pub fn batch_size(&self) -> usize {
        ((1 << 24) / self.machines.len().max(1)).max(LANES)
    }

    /// `strip` gives the values of a tile of the `len` queries against each support vector.
    fn predict_tiles(
        &self,
        len: usize,
        strip: &(dyn Fn(usize) -> Vec<Lanes> + Sync),
    ) -> Result<Vec<Prediction>> {
        let tiles = (0..len.div_ceil(LANES)).into_par_iter().flat_map_iter(|index| {
            let strip = strip(index);
            let decide = |machine| dispatch!(simd_level(), _simd => decide(machine, &strip));
            let decisions: Vec<[f64; LANES]> = self.machines.iter().map(decide).collect();
            tile_rows(index, len).map(move |row| {
                let decisions: Vec<f64> = decisions.iter().map(|pair| pair[row % LANES]).collect();
                let finite = decisions.iter().all(|value| value.is_finite());
                finite.then(|| self.judge(decisions)).ok_or(SvmError::NotFinite(row))
            })
        });
        tiles.collect::<Vec<_>>().into_iter().collect()
    }

    fn judge(&self, decisions: Vec<f64>) -> Prediction {
        let mut votes = vec![0; self.classes()];
        let mut worst = vec![None; self.classes()];
        for ((a, b), &value) in self.pairs().zip(&decisions) {
            if self.present[a] && self.present[b] {
                votes[if value > 0.0 { a } else { b }] += 1;
                worst[a] = Some(value.min(worst[a].unwrap_or(f64::INFINITY)));
                worst[b] = Some((-value).min(worst[b].unwrap_or(f64::INFINITY)));
            }
        }
        let unopposed = |class: usize| if self.present[class] { 1.0 } else { -1.0 };
        let margins: Vec<f64> =
            (0..self.classes()).map(|class| worst[class].unwrap_or(unopposed(class))).collect();
        let rank = |&a: &usize, &b: &usize| {
            votes[a].cmp(&votes[b]).then(margins[a].total_cmp(&margins[b])).then(b.cmp(&a))
        };
        let class = (0..self.classes()).max_by(rank).unwrap_or(0);
        let probabilities =
            self.sigmoids.as_ref().map(|s| probabilities(&self.present, s, &decisions));
        Prediction { class, decisions, votes, margins, probabilities }
    }
}

#[inline(always)]
fn decide(machine: &Machine, strip: &[Lanes]) -> [f64; LANES] {
    let mut sums = [machine.bias; LANES];
    for &(place, coefficient) in &machine.terms {
        for (sum, &value) in sums.iter_mut().zip(&strip[place as usize].0) {
            *sum += coefficient * f64::from(value);
        }
    }
    sums
}
