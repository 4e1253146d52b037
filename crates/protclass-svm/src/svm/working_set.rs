use super::{Svm, SvmParams};
use crate::{
    Example, Kernel, Samples,
    error::Result,
    example::{distinct, stratified_order, within},
};

/// The smallest working set, whatever the budget.
const MIN_ROWS: usize = 128;
const MAX_ROUNDS: usize = 12;
/// Rows scored at once in the search for those that the model gets wrong.
const BATCH: usize = 2048;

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
        let mut waiting = stratified_order(examples, self.seed);
        let total = waiting.len();
        let first = if total <= capacity { total } else { capacity / 2 };
        let mut working = distinct(waiting.drain(..first));
        let (mut sigmoids, mut round, mut reported) = (None, 0, first);
        loop {
            let gram = kernel
                .gram(&samples.select(&working)?, if round == 0 { progress } else { &|_| () })?;
            let chosen = within(examples, &working);
            if round == 0 {
                sigmoids = self.calibrate(&gram, &chosen, &costs)?;
            }
            let mut svm = self.train(&gram, &chosen, &costs);
            drop(gram);
            svm.support.iter_mut().for_each(|row| *row = working[*row]);

            let wrong = self.wrong_rows(&svm, kernel, samples, examples, &waiting)?;
            let room = capacity - svm.support.len();
            round += 1;
            if wrong.is_empty() || room < capacity / 20 || round == MAX_ROUNDS {
                progress(total - reported);
                return Ok(Svm { sigmoids, left_out: wrong.len(), ..svm });
            }
            progress((total - reported) / 3);
            reported += (total - reported) / 3;

            // Taking rows in their seeded order, not the worst first, keeps outliers from crowding in.
            let added = wrong.iter().take(room);
            let next = distinct(svm.support.iter().chain(added).copied());
            waiting.extend(&working);
            waiting.retain(|row| next.binary_search(row).is_err());
            working = next;
        }
    }

    /// Those of `rows` that are inside a margin of their class, or beyond it.
    fn wrong_rows(
        &self,
        svm: &Svm,
        kernel: &Kernel,
        samples: &Samples,
        examples: &[Example],
        rows: &[usize],
    ) -> Result<Vec<usize>> {
        let support = kernel.prepare(&samples.select(&svm.support)?)?;
        let mut classes_of = vec![Vec::new(); samples.len()];
        examples.iter().for_each(|example| classes_of[example.row].push(example.class));
        let mut wrong = Vec::new();
        for batch in rows.chunks(BATCH) {
            let predictions = svm.predict(&support, &samples.select(batch)?)?;
            for (&row, prediction) in batch.iter().zip(predictions) {
                let inside = |&class: &usize| prediction.margins[class] < 1.0 - self.tolerance;
                if classes_of[row].iter().any(inside) {
                    wrong.push(row);
                }
            }
        }
        Ok(wrong)
    }
}
