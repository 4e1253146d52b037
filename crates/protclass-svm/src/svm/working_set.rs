use super::{Prediction, Svm, SvmParams};
use crate::{
    Example, Kernel, Samples,
    error::Result,
    example::{distinct, stratified_order, within},
};

/// The smallest working set, whatever the budget.
const MIN_ROWS: usize = 128;
const MAX_ROUNDS: usize = 12;
/// Rows with a margin below this join the working set if there is room.
const NEAR: f64 = 1.1;
/// Rows with a margin above this seldom become support vectors.
const FAR: f64 = 1.5;
/// Rows scored at once in the search for those that the model gets wrong.
const BATCH: usize = 4096;

impl SvmParams {
    /// Computes the kernel values that it needs and trains, within the memory budget.
    ///
    /// If the matrix of the examples' rows fits, this is [`fit_gram`](Self::fit_gram) on it.
    /// Otherwise it trains in rounds on a working set whose matrix fits (chunking; Boser, Guyon and
    /// Vapnik 1992). Each round keeps the support vectors and adds rows that are on the wrong side
    /// of a margin. When there are none, the solution is that of the whole problem. If the support
    /// vectors come to fill the set first, it is an approximation with a bounded number of them,
    /// and [`Svm::left_out`] says so. Probabilities are calibrated on the first working set, which
    /// is a stratified sample.
    ///
    /// `progress` counts the examples' distinct rows.
    pub fn fit(
        &self,
        kernel: &Kernel,
        samples: &Samples,
        examples: &[Example],
        classes: usize,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Svm> {
        let costs = self.costs(examples, samples.len(), classes)?;
        let capacity = ((self.memory_budget - self.cache_budget()) / 2).isqrt() as usize;
        let capacity = capacity.max(MIN_ROWS).max(2 * classes);
        let order = stratified_order(examples, self.seed);
        let total = order.len();
        let first = if total <= capacity { total } else { capacity / 2 };
        let mut working = distinct(order[..first].iter().copied());
        let mut classes_of = vec![Vec::new(); samples.len()];
        examples.iter().for_each(|example| classes_of[example.row].push(example.class));
        let mut margins = vec![f64::NEG_INFINITY; samples.len()];
        let (mut sigmoids, mut round, mut reported) = (None, 0, first);
        loop {
            let gram = kernel
                .gram(&samples.select(&working)?, if round == 0 { progress } else { &|_| () })?;
            let chosen = within(examples, &working);
            if round == 0 {
                sigmoids = self.calibrate(&gram, &chosen, &costs)?;
            }
            let mut svm = self.train(&gram, &chosen, &costs);
            let note = |margins: &mut [f64], rows: &[usize], predictions: Vec<Prediction>| {
                for (&row, prediction) in rows.iter().zip(predictions) {
                    let own = classes_of[row].iter().map(|&class| prediction.margins[class]);
                    margins[row] = own.fold(f64::INFINITY, f64::min);
                }
            };
            if working.len() < total {
                let places: Vec<usize> = (0..working.len()).collect();
                for (rows, places) in working
                    .chunks(BATCH.min(svm.batch_size()))
                    .zip(places.chunks(BATCH.min(svm.batch_size())))
                {
                    note(&mut margins, rows, svm.predict_gram(&gram, places)?);
                }
            }
            drop(gram);
            svm.support.iter_mut().for_each(|row| *row = working[*row]);
            round += 1;
            let room = capacity - svm.support.len();
            let is_last = room < capacity / 20 || round == MAX_ROUNDS;

            // Rows that were far from every margin are scored again only when the rest are right.
            let outside = order.iter().filter(|row| working.binary_search(row).is_err());
            let (close, far): (Vec<usize>, Vec<_>) = outside.partition(|&&row| margins[row] < FAR);
            let support = kernel.prepare(&samples.select(&svm.support)?)?;
            let mut wrong = Vec::new();
            for rows in [close, far] {
                if wrong.is_empty() {
                    for batch in rows.chunks(BATCH.min(svm.batch_size())) {
                        note(&mut margins, batch, svm.predict(&support, &samples.select(batch)?)?);
                    }
                    wrong.extend(
                        rows.into_iter().filter(|&row| margins[row] < 1.0 - self.tolerance),
                    );
                }
            }
            if wrong.is_empty() || is_last {
                progress(total - reported);
                return Ok(Svm { sigmoids, left_out: wrong.len(), ..svm });
            }
            progress((total - reported) / 3);
            reported += (total - reported) / 3;
            working = next_working_set(&svm.support, &wrong, &order, &margins, capacity);
        }
    }
}

/// The support vectors, then as many wrong rows as fit, then rows that may soon be wrong.
///
/// Taking rows in their seeded order, not the worst first, keeps outliers from crowding in.
fn next_working_set(
    support: &[usize],
    wrong: &[usize],
    order: &[usize],
    margins: &[f64],
    capacity: usize,
) -> Vec<usize> {
    let near = order.iter().filter(|&&row| margins[row] < NEAR);
    let mut taken = vec![false; margins.len()];
    let rows = support.iter().chain(wrong).chain(near).copied();
    distinct(rows.filter(|&row| !std::mem::replace(&mut taken[row], true)).take(capacity))
}
