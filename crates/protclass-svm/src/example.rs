use rand::{SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

/// A row to train on, and its class. Classes are numbered from 0.
///
/// ```
/// use protclass_svm::Example;
///
/// let mut examples = vec![Example::new(0, 2)];
/// examples.extend(Example::shared(1, &[0, 2]));
/// assert_eq!(examples[2].weight(), 0.5);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Example {
    pub(crate) row: usize,
    pub(crate) class: usize,
    pub(crate) weight: f64,
}

impl Example {
    /// A row of one class.
    pub fn new(row: usize, class: usize) -> Self {
        Self { row, class, weight: 1.0 }
    }

    /// A row of any number of classes, as one example for each, with equal shares of its weight.
    pub fn shared(row: usize, classes: &[usize]) -> impl Iterator<Item = Self> {
        classes.iter().map(move |&class| Self { row, class, weight: 1.0 / classes.len() as f64 })
    }

    /// The row.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The class.
    pub fn class(&self) -> usize {
        self.class
    }

    /// The share of the cost that a mistake on this example bears.
    pub fn weight(&self) -> f64 {
        self.weight
    }
}

/// The distinct rows, ascending.
pub(crate) fn distinct(rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut rows: Vec<usize> = rows.into_iter().collect();
    rows.sort_unstable();
    rows.dedup();
    rows
}

/// The examples whose rows are among the ascending `rows`, with their places there as rows.
pub(crate) fn within(examples: &[Example], rows: &[usize]) -> Vec<Example> {
    let moved = |e: &Example| Some(Example { row: rows.binary_search(&e.row).ok()?, ..*e });
    examples.iter().filter_map(moved).collect()
}

/// The distinct rows in a seeded order, with the rows of one class together.
pub(crate) fn shuffled_by_class(examples: &[Example], seed: u64) -> Vec<Example> {
    let mut rows = examples.to_vec();
    rows.sort_by_key(|example| (example.row, example.class));
    rows.dedup_by_key(|example| example.row);
    rows.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    rows.sort_by_key(|example| example.class);
    rows
}

/// The distinct rows in a seeded order that starts with one row of each class, and keeps the
/// classes' proportions from there on.
pub(crate) fn stratified_order(examples: &[Example], seed: u64) -> Vec<usize> {
    let rows = shuffled_by_class(examples, seed);
    let mut ranked = Vec::with_capacity(rows.len());
    for class in rows.chunk_by(|a, b| a.class == b.class) {
        ranked.extend((0..).zip(class).map(|(i, e)| (f64::from(i) / class.len() as f64, e.row)));
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, row)| row).collect()
}
