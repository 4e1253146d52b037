use std::fmt;

use rayon::prelude::*;

use super::{Kernel, LANES, Lanes, tile, tile_rows};
use crate::{
    Samples,
    error::{Result, SvmError, check_size},
    samples::select_together,
};

/// A kernel's values among a set of samples, stored as one triangle.
///
/// ```
/// let gram = protclass_svm::Gram::from_fn(3, &|i, j| (i * j) as f32)?;
/// assert_eq!((gram.get(1, 2), gram.get(2, 1)), (2.0, 2.0));
/// # Ok::<(), protclass_svm::SvmError>(())
/// ```
#[derive(Clone)]
pub struct Gram {
    /// Where each row is in the order of the strips.
    places: Vec<usize>,
    /// For each tile of places, its values against all places up to its own last.
    strips: Vec<Vec<Lanes>>,
}

impl Gram {
    /// Takes the values of any kernel, in parallel. `value(i, j)` is called once for each `j <= i`.
    pub fn from_fn(len: usize, value: &(dyn Fn(usize, usize) -> f32 + Sync)) -> Result<Self> {
        let strip = |index| {
            let rows = tile_rows(index, len);
            let lanes = |j| Lanes::of(rows.clone().map(|i| if j <= i { value(i, j) } else { 0.0 }));
            (0..rows.end).map(lanes).collect()
        };
        let strips = (0..len.div_ceil(LANES)).into_par_iter().map(strip).collect();
        let gram = Self { places: (0..len).collect(), strips };
        let stray = |&i: &usize| (0..=i).any(|j| !gram.get(i, j).is_finite());
        match (0..len).into_par_iter().find_first(stray) {
            Some(row) => Err(SvmError::NotFinite(row)),
            None => Ok(gram),
        }
    }

    /// About how many bytes the matrix of `len` samples takes: 130 MB for 8,000.
    pub fn bytes(len: usize) -> usize {
        len.saturating_mul(len.saturating_add(LANES)).saturating_mul(size_of::<f32>() / 2)
    }

    /// The number of samples.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are no samples.
    pub fn is_empty(&self) -> bool {
        self.strips.is_empty()
    }

    /// The value for two samples. Like slice indexing, this panics past the end.
    #[inline]
    pub fn get(&self, i: usize, j: usize) -> f32 {
        self.at(self.place(i), self.place(j))
    }

    /// Where a row is stored. Values are read fastest in the order of their places.
    #[inline]
    pub(crate) fn place(&self, row: usize) -> usize {
        self.places[row]
    }

    /// The value for two [places](Self::place).
    #[inline]
    pub(crate) fn at(&self, i: usize, j: usize) -> f32 {
        let (early, late) = (i.min(j), i.max(j));
        self.strips[late / LANES][early].0[late % LANES]
    }
}

impl fmt::Debug for Gram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gram").field("len", &self.len()).finish_non_exhaustive()
    }
}

/// The matrices of several kernels in one pass, such as one for each fold of a cross-validation.
///
/// The sets of samples must be equally long. Where they have clones of one table of counts as the
/// same view, its dot products are computed once; their other views may differ. The result takes
/// [`Gram::bytes`] for each kernel. `progress` counts rows, once for all the kernels.
///
/// ```
/// use protclass_svm::{Counts, KernelParams, Samples, gram_matrices};
///
/// let words = Counts::from_rows(2, [[(0, 1), (1, 1)], [(0, 2), (1, 1)], [(0, 1), (1, 9)]])?;
/// let samples = Samples::default().with_counts([words])?;
/// let first = KernelParams::default().fit(&samples, &[0, 1])?;
/// let second = KernelParams::default().fit(&samples, &[1, 2])?;
/// let grams = gram_matrices(&[(&first, &samples), (&second, &samples)], &|_| ())?;
/// assert!(grams[0].get(0, 1) < grams[1].get(0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn gram_matrices(
    kernels: &[(&Kernel, &Samples)],
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Vec<Gram>> {
    let Some((_, first)) = kernels.first() else { return Ok(vec![]) };
    let (len, sets): (_, Vec<&Samples>) = (first.len(), kernels.iter().map(|job| job.1).collect());
    sets.iter().try_for_each(|samples| check_size("rows", len, samples.len()))?;
    // A value costs as much as its earlier row has counts, so the sparsest rows go first.
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by_cached_key(|&row| first.stored_counts(row));
    let mut places = vec![0; len];
    order.iter().enumerate().for_each(|(place, &row)| places[row] = place);

    let sorted = kernels.iter().zip(select_together(&sets, &order));
    let prepared = sorted.map(|((kernel, _), samples)| kernel.prepare(&samples));
    let prepared = prepared.collect::<Result<Vec<_>>>()?;
    let jobs: Vec<_> = prepared.iter().map(|samples| (samples, samples)).collect();
    let tiles = (0..len.div_ceil(LANES)).into_par_iter().with_max_len(1).map(|index| {
        let rows = tile_rows(index, len);
        let strips = tile::strips(&jobs, rows.clone(), rows.end);
        progress(rows.len());
        strips
    });
    let mut grams = vec![Gram { places, strips: vec![] }; kernels.len()];
    for strips in tiles.collect::<Vec<_>>() {
        grams.iter_mut().zip(strips).for_each(|(gram, strip)| gram.strips.push(strip));
    }
    // No value of these kernels is larger than the largest on the diagonal.
    match (0..len).find(|&row| grams.iter().any(|gram| !gram.get(row, row).is_finite())) {
        Some(row) => Err(SvmError::NotFinite(row)),
        None => Ok(grams),
    }
}
