//! A training set with what its folds and methods can share: values that each protein, or pair of
//! proteins, has by itself. Nothing here is fitted or sees a label.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use protclass_features::{
    gapped::GappedDipeptides,
    spectrum::{self, Spectrum},
};
use protclass_math::{Counts, Table};
use protclass_svm::Example;

use crate::{Context, TrainingSet, batch::Batch, error::Result, methods::Link};

pub(crate) struct Corpus<'a> {
    pub(crate) set: &'a TrainingSet,
    pub(crate) batch: Batch<'a>,
    /// The outer fold of each protein, or empty outside cross-validation.
    pub(crate) folds: Vec<usize>,
    pub(crate) links: OnceLock<Vec<Vec<Link>>>,
    terms: Memo<GappedDipeptides, Table<f32>>,
    spectra: Memo<Vec<Spectrum>, Vec<Counts>>,
}

impl<'a> Corpus<'a> {
    pub(crate) fn new(
        set: &'a TrainingSet,
        with_profiles: bool,
        context: &'a Context,
    ) -> Result<Self> {
        if with_profiles {
            context.profiler().check(set.proteins())?;
        }
        Ok(Self {
            set,
            batch: Batch::new(set.proteins().iter().collect(), with_profiles, context)?,
            folds: Vec::new(),
            links: OnceLock::new(),
            terms: Memo(Mutex::default()),
            spectra: Memo(Mutex::default()),
        })
    }

    pub(crate) fn terms(&self, terms: GappedDipeptides) -> Arc<Table<f32>> {
        let table = || terms.table(&self.batch.proteins, &self.batch.profiles);
        // A single fit needs the table only briefly, and it is the largest thing in training.
        if self.folds.is_empty() { table().into() } else { self.terms.get(terms, table) }
    }

    pub(crate) fn spectra(&self, spectra: &[Spectrum]) -> Arc<Vec<Counts>> {
        self.spectra.get(spectra.to_vec(), || spectrum::count(spectra, self.set.proteins()))
    }

    pub(crate) fn part(&'a self, rows: Vec<usize>) -> Training<'a> {
        let labels_of = |row: &usize| &self.set.labels()[*row];
        let present: Vec<usize> =
            rows.iter().flat_map(labels_of).copied().collect::<BTreeSet<_>>().into_iter().collect();
        let renumber = |labels: &Vec<usize>| {
            labels.iter().map(|label| present.partition_point(|class| class < label)).collect()
        };
        Training {
            corpus: self,
            labels: rows.iter().map(labels_of).map(renumber).collect(),
            classes: present.iter().map(|&class| self.set.classes()[class].clone()).collect(),
            rows,
        }
    }
}

/// The proteins that one model is fitted on, with just the classes that they have.
pub(crate) struct Training<'a> {
    pub(crate) corpus: &'a Corpus<'a>,
    /// Ascending rows of the corpus. A reference's number is its position here.
    pub(crate) rows: Vec<usize>,
    pub(crate) labels: Vec<Vec<usize>>,
    pub(crate) classes: Vec<String>,
}

impl Training<'_> {
    pub(crate) fn context(&self) -> &Context {
        self.corpus.batch.context
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// All references as an SVM takes them.
    pub(crate) fn examples(&self) -> Vec<Example> {
        (0..self.len()).flat_map(|reference| self.example(reference, reference)).collect()
    }

    /// One reference as an SVM takes it, at `row` of a kernel's samples.
    pub(crate) fn example(&self, reference: usize, row: usize) -> impl Iterator<Item = Example> {
        Example::shared(row, &self.labels[reference])
    }
}

struct Memo<K, V>(Mutex<Vec<(K, Arc<V>)>>);

impl<K: PartialEq, V> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, value)) = entries().iter().find(|(known, _)| *known == key) {
            return Arc::clone(value);
        }
        let value = Arc::new(make());
        entries().push((key, Arc::clone(&value)));
        value
    }
}
