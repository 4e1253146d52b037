//! The leading eigenpairs of a positive semi-definite matrix, by block Lanczos iteration with full
//! reorthogonalisation.

use protclass_math::{
    Table,
    dense::{Factor, Product, symmetric_eigen},
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{CaError, profile::sum_of};

/// Vectors added in a step. Fewer converge with less arithmetic, but read the table more often.
pub(crate) const BLOCK: usize = 32;

/// Which eigenvalues to keep.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cut {
    /// Keep the fewest that sum to more than this,
    pub(crate) sum: f64,
    /// but no more than this many,
    pub(crate) most: usize,
    /// and none as small as this, which is rounding error.
    pub(crate) noise: f64,
}

impl Cut {
    pub(crate) fn count(&self, descending: &[f64]) -> usize {
        let mut sum = 0.0;
        let wanted = |&&value: &&f64| {
            let short = sum <= self.sum;
            sum += value;
            short && value > self.noise
        };
        descending.iter().take(self.most).take_while(wanted).count()
    }
}

/// Eigenvalues, largest first, and their unit eigenvectors, one a row.
pub(crate) type Eigenpairs = (Vec<f64>, Table<f64>);

type Multiply<'a> = &'a dyn Fn(&Table<f64>) -> Result<Table<f64>, CaError>;

/// The eigenpairs that `cut` keeps, from a full decomposition.
pub(crate) fn exact(matrix: &Table<f64>, cut: Cut) -> Result<Eigenpairs, CaError> {
    let (mut values, vectors) = symmetric_eigen(matrix).ok_or(CaError::Numerical)?;
    values.truncate(cut.count(&values));
    let vectors = vectors.select(&Vec::from_iter(0..values.len()));
    Ok((values, vectors))
}

/// The eigenpairs that `cut` keeps, for the matrix that `multiply` applies to rows.
///
/// The values are exactly the inertias along the vectors, converged or not, so stopping early can
/// cost an extra axis but never overstates what the axes explain.
pub(crate) fn leading(
    start: Table<f64>,
    cut: Cut,
    tolerance: f64,
    multiply: Multiply<'_>,
) -> Result<Eigenpairs, CaError> {
    let size = start.ncols();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut basis = Vec::new();
    // The matrix in that basis: the rows of its lower triangle.
    let mut reduced: Vec<Vec<f64>> = Vec::new();
    let mut earlier_values: Vec<f64> = Vec::new();
    let (mut block, mut next_check) = (start, 0);
    loop {
        if block.nrows() > size - reduced.len() {
            block = block.select(&Vec::from_iter(0..size - reduced.len()));
        }
        block = orthonormalise(block, Factor::new(&basis, size), &mut random)?;
        basis.extend_from_slice(block.as_slice());
        block = multiply(&block)?;
        let overlaps = product((&block).into(), Factor::new(&basis, size).transpose())?;
        f64::add_product(
            block.as_mut_slice(),
            -1.0,
            (&overlaps).into(),
            Factor::new(&basis, size),
        )?;
        reduced.extend(overlaps.rows().map(<[f64]>::to_vec));

        let found = reduced.len();
        let trace: f64 = (0..found).map(|i| reduced[i][i]).sum();
        let exhausted = reduced[found - 1][found - 1] <= cut.noise;
        let could_suffice = exhausted || found >= cut.most || trace > cut.sum;
        // Spacing the checks out keeps their total cost near that of the last.
        if found < size && !(could_suffice && found >= next_check) {
            continue;
        }
        next_check = found + found / 6;
        let matrix = Table::from_fn(found, found, |i, j| reduced[i.max(j)][i.min(j)]);
        let (values, vectors) = exact(&matrix, cut)?;
        let explained: f64 = values.iter().sum();
        let gain = explained - earlier_values.iter().take(values.len()).sum::<f64>();
        if found == size || gain <= tolerance * explained {
            return Ok((values, product((&vectors).into(), Factor::new(&basis, size))?));
        }
        earlier_values = values;
    }
}

/// Orthonormal rows that span what `block` adds to `basis`. Where it adds nothing, because the
/// matrix has low rank or repeated eigenvalues, they are random.
fn orthonormalise(
    mut block: Table<f64>,
    basis: Factor<'_, f64>,
    random: &mut ChaCha8Rng,
) -> Result<Table<f64>, CaError> {
    const MAX_ROUNDS: usize = 8;
    for _ in 0..MAX_ROUNDS {
        block = whiten(&block, random)?.0;
        let overlaps = product((&block).into(), basis.transpose())?;
        f64::add_product(block.as_mut_slice(), -1.0, (&overlaps).into(), basis)?;
        let (whitened, least) = whiten(&block, random)?;
        block = whitened;
        // If the rows kept most of their length, little rounding error was magnified.
        if least > 0.25 {
            return Ok(block);
        }
    }
    Err(CaError::Numerical)
}

/// Makes rows orthonormal among themselves, and returns the least eigenvalue of their Gram matrix.
fn whiten(block: &Table<f64>, random: &mut ChaCha8Rng) -> Result<(Table<f64>, f64), CaError> {
    let gram = product(block.into(), Factor::from(block).transpose())?;
    let (values, rotation) = symmetric_eigen(&gram).ok_or(CaError::Numerical)?;
    let mut rotated = product((&rotation).into(), block.into())?;
    for (row, value) in values.iter().enumerate() {
        let row = rotated.row_mut(row);
        if *value <= (1e-14 * values[0]).max(f64::MIN_POSITIVE) {
            row.fill_with(|| random.random_range(-1.0..1.0));
        }
        let scale = sum_of(row, |x| x * x).sqrt().recip();
        row.iter_mut().for_each(|x| *x *= scale);
    }
    Ok((rotated, values[values.len() - 1]))
}

pub(crate) fn product(
    left: Factor<'_, f64>,
    right: Factor<'_, f64>,
) -> Result<Table<f64>, CaError> {
    let mut out = Table::zeros(left.shape().0, right.shape().1);
    f64::add_product(out.as_mut_slice(), 1.0, left, right)?;
    Ok(out)
}
