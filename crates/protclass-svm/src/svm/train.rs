use rayon::prelude::*;

use super::{Svm, SvmParams, binary::Problem, pairs};
use crate::{Example, Gram, error::Result, example::distinct};

impl SvmParams {
    /// Trains on any of the rows of a matrix, with the pairs of classes in parallel.
    ///
    /// Classes are numbered below `classes`. One without examples is never predicted.
    pub fn fit_gram(&self, gram: &Gram, examples: &[Example], classes: usize) -> Result<Svm> {
        let costs = self.costs(examples, gram.len(), classes)?;
        let sigmoids = self.calibrate(gram, examples, &costs)?;
        Ok(Svm { sigmoids, ..self.train(gram, examples, &costs) })
    }

    /// Trains the machines on checked examples, without probabilities.
    pub(super) fn train(&self, gram: &Gram, examples: &[Example], costs: &[f64]) -> Svm {
        let mut members = vec![Vec::new(); costs.len()];
        examples.iter().for_each(|example| members[example.class].push(*example));
        members.iter_mut().for_each(|class| class.sort_by_key(|example| gram.place(example.row)));
        let cache_bytes = self.cache_budget() / rayon::current_num_threads() as u64;
        let solve = |(a, b): (usize, usize)| {
            let (costs, tolerance) = ([costs[a], costs[b]], self.tolerance);
            let problem = Problem { gram, costs, tolerance, cache_bytes: cache_bytes as usize };
            problem.solve([&members[a], &members[b]])
        };
        let pairs: Vec<_> = pairs(costs.len()).collect();
        let mut machines: Vec<_> = pairs.into_par_iter().with_max_len(1).map(solve).collect();

        let terms = machines.iter().flat_map(|machine| &machine.terms);
        let support = distinct(terms.map(|&(row, _)| row as usize));
        for (row, _) in machines.iter_mut().flat_map(|machine| &mut machine.terms) {
            *row = support.partition_point(|&earlier| earlier < *row as usize) as u32;
        }
        let present = members.iter().map(|class| !class.is_empty()).collect();
        Svm { present, support, machines, sigmoids: None, left_out: 0 }
    }
}
