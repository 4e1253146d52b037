use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::EvalError;

/// An assignment of samples to folds.
///
/// ```
/// let folds = protclass_eval::Folds::given(&["train", "test", "train"])?.only("test")?;
/// let splits: Vec<_> = folds.splits().collect();
/// assert_eq!(splits.len(), 1);
/// assert_eq!((&splits[0].train[..], &splits[0].test[..]), (&[0, 2][..], &[1][..]));
/// # Ok::<(), protclass_eval::EvalError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folds {
    fold_of: Vec<usize>,
    names: Vec<String>,
    tested: std::ops::Range<usize>,
}

/// The samples of one round of cross-validation, each list in increasing order. [`Folds`] has an
/// example.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The fold that is held out.
    pub fold: usize,
    /// The samples outside it.
    pub train: Vec<usize>,
    /// The samples in it.
    pub test: Vec<usize>,
}

impl Folds {
    /// Seeded folds that share each class as evenly as they can. A class with fewer members than
    /// folds is missing from some.
    pub fn stratified(classes: &[usize], folds: usize, seed: u64) -> Result<Self, EvalError> {
        Self::grouped(classes, &(0..classes.len()).collect::<Vec<_>>(), folds, seed)
    }

    /// Seeded folds that keep samples with the same group number together, and otherwise share each
    /// class as evenly as they can.
    pub fn grouped(
        classes: &[usize],
        groups: &[usize],
        folds: usize,
        seed: u64,
    ) -> Result<Self, EvalError> {
        if groups.len() != classes.len() {
            return Err(EvalError::GroupCount { samples: classes.len(), groups: groups.len() });
        }
        if folds < 2 {
            return Err(EvalError::FoldCount(folds));
        }
        let mut members = BTreeMap::<usize, Vec<usize>>::new();
        let mut class_sizes = BTreeMap::<usize, f64>::new();
        for (sample, (&group, &class)) in groups.iter().zip(classes).enumerate() {
            members.entry(group).or_default().push(sample);
            *class_sizes.entry(class).or_default() += 1.0;
        }
        if members.len() < folds {
            return Err(EvalError::TooFewGroups { folds, groups: members.len() });
        }
        let mut order: Vec<Vec<usize>> = members.into_values().collect();
        order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        // Large groups go first, so that small ones can even out what they leave.
        order.sort_by_key(|group| Reverse(group.len()));

        let mut fold_of = vec![0; classes.len()];
        let mut sizes = vec![0_usize; folds];
        let mut shares = vec![BTreeMap::<usize, f64>::new(); folds];
        for group in order {
            let crowding = |fold: usize| -> (f64, usize) {
                let share =
                    |&sample: &usize| shares[fold].get(&classes[sample]).copied().unwrap_or(0.0);
                (group.iter().map(share).sum(), sizes[fold])
            };
            let emptiest = (0..folds).map(|fold| (crowding(fold), fold));
            let fold = emptiest
                .min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
                .map_or(0, |best| best.1);
            sizes[fold] += group.len();
            for sample in group {
                fold_of[sample] = fold;
                *shares[fold].entry(classes[sample]).or_default() +=
                    class_sizes[&classes[sample]].recip();
            }
        }
        Ok(Self {
            fold_of,
            names: (0..folds).map(|fold| fold.to_string()).collect(),
            tested: 0..folds,
        })
    }

    /// Folds from the name of each sample's fold.
    pub fn given(names: &[impl AsRef<str>]) -> Result<Self, EvalError> {
        let distinct: Vec<&str> =
            names.iter().map(AsRef::as_ref).collect::<BTreeSet<_>>().into_iter().collect();
        if distinct.len() < 2 {
            return Err(EvalError::FoldCount(distinct.len()));
        }
        Ok(Self {
            fold_of: names
                .iter()
                .map(|name| distinct.partition_point(|&other| other < name.as_ref()))
                .collect(),
            tested: 0..distinct.len(),
            names: distinct.into_iter().map(String::from).collect(),
        })
    }

    /// Tests the named fold alone, as for a fixed training and test split.
    pub fn only(self, name: &str) -> Result<Self, EvalError> {
        match self.names.iter().position(|known| known == name) {
            Some(fold) => Ok(Self { tested: fold..fold + 1, ..self }),
            None => Err(EvalError::UnknownFold { name: name.into(), known: self.names }),
        }
    }

    /// The fold of each sample.
    pub fn assignment(&self) -> &[usize] {
        &self.fold_of
    }

    /// The name of each fold.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The training and test samples of each tested fold.
    pub fn splits(&self) -> impl ExactSizeIterator<Item = Split> {
        self.tested.clone().map(|fold| {
            let (test, train) =
                (0..self.fold_of.len()).partition(|&sample| self.fold_of[sample] == fold);
            Split { fold, train, test }
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn stratified_folds_share_each_class_evenly(
            classes in prop::collection::vec(0..9_usize, 6..80), count in 2..6_usize, seed: u64,
        ) {
            let folds = Folds::stratified(&classes, count, seed).unwrap();
            prop_assert_eq!(&folds, &Folds::stratified(&classes, count, seed).unwrap());
            prop_assert!(folds.splits().all(|split| !split.test.is_empty()));
            for class in 0..9 {
                let sizes = || folds.splits().map(|split| split.test.iter().filter(|&&i| classes[i] == class).count());
                prop_assert!(sizes().max().unwrap() - sizes().min().unwrap() <= 1);
            }
        }

        #[test]
        fn groups_stay_together(samples in prop::collection::vec((0..3_usize, 0..20_usize), 40..80)) {
            let (classes, groups): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
            for split in Folds::grouped(&classes, &groups, 4, 0).unwrap().splits() {
                prop_assert!(!split.test.is_empty());
                prop_assert!(split.test.iter().all(|&a| split.train.iter().all(|&b| groups[a] != groups[b])));
            }
        }
    }

    #[test]
    fn the_seed_changes_the_folds() {
        assert_ne!(Folds::stratified(&[0; 30], 5, 0), Folds::stratified(&[0; 30], 5, 1));
    }

    #[test]
    fn impossible_folds_are_errors() {
        assert_eq!(
            Folds::grouped(&[0, 1, 0], &[7; 3], 2, 0),
            Err(EvalError::TooFewGroups { folds: 2, groups: 1 })
        );
        assert_eq!(Folds::given(&["a", "a"]), Err(EvalError::FoldCount(1)));
        assert!(Folds::given(&["a", "b"]).unwrap().only("c").is_err());
    }
}
