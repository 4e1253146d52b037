//! Large products and decompositions, on faer.
//!
//! faer is slow to compile, so it is instantiated here alone, behind plain functions. Work is cut
//! into tiles that depend only on the shapes, so results don't depend on the thread count. They do
//! depend on the shapes: where a row must give the same bits in any batch, use
//! [`Packed`](crate::Packed).

use faer::{
    Accum, MatMut, MatRef, Par,
    diag::DiagMut,
    dyn_stack::{MemBuffer, MemStack},
    linalg::{
        evd::{self, ComputeEigenvectors},
        matmul::{matmul, triangular, triangular::BlockStructure},
    },
    traits::ComplexField,
};
use rayon::prelude::*;

use crate::{ShapeError, Table};

/// Rows or columns of the result in one task.
const TILE: usize = 192;

/// One side of a product: borrowed rows, or their transpose.
///
/// ```
/// use protclass_math::dense::Factor;
///
/// let rows = Factor::new(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 3);
/// assert_eq!(rows.transpose().shape(), (3, 2));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Factor<'a, T> {
    values: &'a [T],
    shape: (usize, usize),
    transposed: bool,
}

impl<'a, T: Copy> Factor<'a, T> {
    /// The whole rows of `ncols` in `values`.
    pub fn new(values: &'a [T], ncols: usize) -> Self {
        let nrows = values.len().checked_div(ncols).unwrap_or(0);
        Self { values: &values[..nrows * ncols], shape: (nrows, ncols), transposed: false }
    }

    /// The transpose, without a copy.
    #[must_use]
    pub fn transpose(self) -> Self {
        Self { shape: (self.shape.1, self.shape.0), transposed: !self.transposed, ..self }
    }

    /// The numbers of rows and columns.
    pub fn shape(self) -> (usize, usize) {
        self.shape
    }

    fn matrix(self) -> MatRef<'a, T> {
        let (nrows, ncols) = self.shape;
        if self.transposed {
            MatRef::from_column_major_slice(self.values, nrows, ncols)
        } else {
            MatRef::from_row_major_slice(self.values, nrows, ncols)
        }
    }
}

impl<'a, T: nalgebra::Scalar + Copy + Default> From<&'a Table<T>> for Factor<'a, T> {
    fn from(table: &'a Table<T>) -> Self {
        Self { values: table.as_slice(), shape: (table.nrows(), table.ncols()), transposed: false }
    }
}

/// Matrix products in `f32` and `f64`. Results are laid out row after row.
///
/// ```
/// use protclass_math::dense::{Factor, Product};
///
/// let rows = Factor::new(&[1.0, 2.0, 3.0, 4.0], 2);
/// let mut out = [0.0; 4];
/// f64::add_product(&mut out, 1.0, rows, rows.transpose())?;
/// assert_eq!(out, [5.0, 11.0, 11.0, 25.0]);
/// # Ok::<(), protclass_math::ShapeError>(())
/// ```
pub trait Product: Copy {
    /// Adds `scale * left * right` to `out`, in parallel.
    fn add_product(
        out: &mut [Self],
        scale: Self,
        left: Factor<'_, Self>,
        right: Factor<'_, Self>,
    ) -> Result<(), ShapeError>;

    /// Adds the dot products between `rows` to the lower triangle of `out`, in parallel.
    fn add_gram(out: &mut [Self], rows: Factor<'_, Self>) -> Result<(), ShapeError>;
}

macro_rules! impl_product {
    ($($float:ty),*) => {$(
        impl Product for $float {
            #[inline(never)]
            fn add_product(
                out: &mut [Self],
                scale: Self,
                left: Factor<'_, Self>,
                right: Factor<'_, Self>,
            ) -> Result<(), ShapeError> {
                add_product(out, scale, left.matrix(), right.matrix())
            }

            #[inline(never)]
            fn add_gram(out: &mut [Self], rows: Factor<'_, Self>) -> Result<(), ShapeError> {
                add_gram(out, 1.0, rows.matrix())
            }
        }
    )*};
}
impl_product!(f32, f64);

fn check(expected: usize, found: usize) -> Result<(), ShapeError> {
    if expected == found { Ok(()) } else { Err(ShapeError { expected, found }) }
}

fn add_product<T: ComplexField + Copy>(
    out: &mut [T],
    scale: T,
    left: MatRef<'_, T>,
    right: MatRef<'_, T>,
) -> Result<(), ShapeError> {
    check(left.ncols(), right.nrows())?;
    check(left.nrows().saturating_mul(right.ncols()), out.len())?;
    let out = MatMut::from_row_major_slice_mut(out, left.nrows(), right.ncols());
    let (out, left, right) = if out.nrows() >= out.ncols() {
        (out, left, right)
    } else {
        (out.transpose_mut(), right.transpose(), left.transpose())
    };
    out.par_row_chunks_mut(TILE).enumerate().for_each(|(tile, out)| {
        let left = left.subrows(tile * TILE, out.nrows());
        matmul(out, Accum::Add, left, right, scale, Par::Seq);
    });
    Ok(())
}

fn add_gram<T: ComplexField + Copy>(
    out: &mut [T],
    one: T,
    rows: MatRef<'_, T>,
) -> Result<(), ShapeError> {
    use BlockStructure::{Rectangular, TriangularLower};
    check(rows.nrows().saturating_mul(rows.nrows()), out.len())?;
    let out = MatMut::from_row_major_slice_mut(out, rows.nrows(), rows.nrows());
    out.par_row_chunks_mut(TILE).enumerate().for_each(|(tile, out)| {
        let (earlier, own) = (rows.subrows(0, tile * TILE), rows.subrows(tile * TILE, out.nrows()));
        let (before, rest) = out.split_at_col_mut(earlier.nrows());
        matmul(before, Accum::Add, own, earlier.transpose(), one, Par::Seq);
        triangular::matmul(
            rest.subcols_mut(0, own.nrows()),
            TriangularLower,
            Accum::Add,
            own,
            Rectangular,
            own.transpose(),
            Rectangular,
            one,
            Par::Seq,
        );
    });
    Ok(())
}

/// The eigenvalues of a symmetric matrix, largest first, and its unit eigenvectors, one a row.
/// Only the lower triangle is read. `None` if the matrix is not square and finite, or the iteration
/// does not converge.
///
/// ```
/// let matrix = protclass_math::Table::from_vec(2, vec![2.0, 1.0, 1.0, 2.0])?;
/// let (values, _) = protclass_math::dense::symmetric_eigen(&matrix).unwrap();
/// assert!((values[0] - 3.0).abs() < 1e-12);
/// # Ok::<(), protclass_math::ShapeError>(())
/// ```
pub fn symmetric_eigen(matrix: &Table<f64>) -> Option<(Vec<f64>, Table<f64>)> {
    let size = matrix.nrows();
    if size != matrix.ncols() || !matrix.as_slice().iter().all(|value| value.is_finite()) {
        return None;
    }
    if size == 0 {
        return Some(Default::default());
    }
    // faer's thresholds suit entries near one. Negating puts the largest eigenvalue first.
    let scale = -matrix.as_slice().iter().fold(f64::MIN_POSITIVE, |most, x| most.max(x.abs()));
    let scaled = Table::from_fn(size, size, |row, column| matrix.row(row)[column] / scale);
    let (mut values, mut vectors) = (vec![0.0; size], Table::zeros(size, size));
    let (wanted, params) = (ComputeEigenvectors::Yes, Default::default());
    let scratch = evd::self_adjoint_evd_scratch::<f64>(size, wanted, Par::Seq, params);
    evd::self_adjoint_evd(
        Factor::from(&scaled).matrix(),
        DiagMut::from_slice_mut(&mut values),
        Some(MatMut::from_column_major_slice_mut(vectors.as_mut_slice(), size, size)),
        Par::Seq,
        MemStack::new(&mut MemBuffer::new(scratch)),
        params,
    )
    .ok()?;
    values.iter_mut().for_each(|value| *value *= scale);
    Some((values, vectors))
}
