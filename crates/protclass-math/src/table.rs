use std::borrow::Cow;

use nalgebra::{DMatrixView, Dyn, Scalar};
use serde::{Deserialize, Deserializer, Serialize};

use crate::pages::prefer_huge;

/// A borrowed nalgebra matrix of any layout, with one observation a row.
///
/// ```
/// use protclass_math::{View, nalgebra::DMatrix};
///
/// let matrix = DMatrix::from_row_slice(2, 2, &[1.0, 2.0, 3.0, 4.0]);
/// let view: View<f64> = matrix.as_view();
/// assert_eq!(view[(1, 0)], 3.0);
/// ```
pub type View<'a, T> = DMatrixView<'a, T, Dyn, Dyn>;

/// Values that do not make whole rows of the width expected.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("expected rows of {expected} values, found {found} values")]
pub struct ShapeError {
    /// The width of a row.
    pub expected: usize,
    /// How many values were given.
    pub found: usize,
}

/// An owned matrix whose rows are contiguous.
///
/// ```
/// let table = protclass_math::Table::from_vec(3, vec![1, 2, 3, 4, 5, 6])?;
/// assert_eq!(table.row(1), [4, 5, 6]);
/// assert_eq!(table.view()[(0, 2)], 3);
/// # Ok::<(), protclass_math::ShapeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
pub struct Table<T> {
    nrows: usize,
    ncols: usize,
    values: Vec<T>,
}

impl<T: Scalar + Copy + Default> Table<T> {
    /// A table of zeros.
    pub fn zeros(nrows: usize, ncols: usize) -> Self {
        Self { nrows, ncols, values: prefer_huge(vec![T::default(); nrows * ncols]) }
    }

    /// Takes `values` as rows of `ncols`.
    pub fn from_vec(ncols: usize, values: Vec<T>) -> Result<Self, ShapeError> {
        if !values.len().is_multiple_of(ncols) {
            return Err(ShapeError { expected: ncols, found: values.len() });
        }
        Ok(Self { nrows: values.len() / ncols.max(1), ncols, values })
    }

    /// Fills a table from `value(row, column)`.
    pub fn from_fn(nrows: usize, ncols: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = prefer_huge(Vec::with_capacity(nrows * ncols));
        for row in 0..nrows {
            values.extend((0..ncols).map(|column| value(row, column)));
        }
        Self { nrows, ncols, values }
    }

    /// The number of rows.
    pub fn nrows(&self) -> usize {
        self.nrows
    }

    /// The number of columns.
    pub fn ncols(&self) -> usize {
        self.ncols
    }

    /// One row. Like slice indexing, this panics past the end.
    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.ncols..(row + 1) * self.ncols]
    }

    /// One row, to write. Like slice indexing, this panics past the end.
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.values[row * self.ncols..(row + 1) * self.ncols]
    }

    /// The rows in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.nrows).map(|row| self.row(row))
    }

    /// A copy of the given rows. Like slice indexing, this panics past the end.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut values = prefer_huge(Vec::with_capacity(rows.len() * self.ncols));
        rows.iter().for_each(|&row| values.extend_from_slice(self.row(row)));
        Self { nrows: rows.len(), ncols: self.ncols, values }
    }

    /// All values, row after row.
    pub fn as_slice(&self) -> &[T] {
        &self.values
    }

    /// All values, row after row, to write.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.values
    }

    /// The table as a nalgebra matrix, without a copy.
    ///
    /// Call `clone_owned` on it before using it as the left side of a nalgebra product: for views
    /// whose columns are not contiguous, nalgebra 0.35's product writes out of bounds.
    ///
    /// ```
    /// for shape in [(2, 3), (0, 3), (2, 0), (0, 0)] {
    ///     assert_eq!(protclass_math::Table::<f32>::zeros(shape.0, shape.1).view().shape(), shape);
    /// }
    /// ```
    pub fn view(&self) -> View<'_, T> {
        // nalgebra checks an empty view's strides against the buffer too.
        let (row_stride, column_stride) = if self.nrows == 0 { (1, 0) } else { (self.ncols, 1) };
        View::from_slice_with_strides_generic(
            &self.values,
            Dyn(self.nrows),
            Dyn(self.ncols),
            Dyn(row_stride),
            Dyn(column_stride),
        )
    }
}

impl<T: Scalar + Copy + Default> From<View<'_, T>> for Table<T> {
    fn from(view: View<'_, T>) -> Self {
        let (nrows, ncols) = view.shape();
        let mut values = prefer_huge(Vec::with_capacity(nrows * ncols));
        (0..nrows).for_each(|row| values.extend_from_slice(&row_of(&view, row)));
        Self { nrows, ncols, values }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Unchecked<T> {
            nrows: usize,
            ncols: usize,
            values: Vec<T>,
        }
        let Unchecked { nrows, ncols, values } = Unchecked::deserialize(deserializer)?;
        if nrows.checked_mul(ncols) != Some(values.len()) {
            return Err(serde::de::Error::custom(ShapeError {
                expected: ncols,
                found: values.len(),
            }));
        }
        Ok(Self { nrows, ncols, values })
    }
}

/// One row of a view as a slice, copied only when the view's rows are not contiguous.
/// Like slice indexing, this panics past the end.
///
/// ```
/// let table = protclass_math::Table::from_vec(2, vec![1, 2, 3, 4])?;
/// assert_eq!(*protclass_math::row_of(&table.view(), 1), [3, 4]);
/// # Ok::<(), protclass_math::ShapeError>(())
/// ```
pub fn row_of<'a, T: Scalar + Copy>(view: &'a View<'_, T>, row: usize) -> Cow<'a, [T]> {
    let values = view.row(row);
    if view.strides().1 != 1 || view.ncols() == 0 {
        return values.iter().copied().collect();
    }
    // nalgebra has no safe slice of a strided view, and a copy of each row would double the
    // memory traffic of every pass over a large table.
    #[allow(unsafe_code)]
    // SAFETY: the row is in bounds and its column stride is one, so it is `ncols` adjacent values
    // of the buffer that `view` borrows.
    Cow::Borrowed(unsafe { std::slice::from_raw_parts(values.as_ptr(), view.ncols()) })
}
