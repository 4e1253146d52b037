use protclass_math::{Table, View, dense::Product, nalgebra::Scalar};

use crate::{Ca, CaError, CaParams, decompose, project};

/// The cell types of a table: `f32`, which is about twice as fast on large tables, and `f64`.
///
/// ```
/// use protclass_ca::{CaError, CaParams, Real, Table};
///
/// fn axes<T: Real>(table: &Table<T>) -> Result<usize, CaError> {
///     Ok(CaParams::default().fit(table.view())?.axes())
/// }
/// assert_eq!(axes(&Table::from_vec(2, vec![3.0_f32, 1.0, 1.0, 3.0])?)?, 1);
/// # Ok::<(), CaError>(())
/// ```
pub trait Real: Scalar + Copy + Default + Into<f64> + Send + Sync + Sealed {}

impl Real for f32 {}
impl Real for f64 {}

/// Leads from the generic API to functions that are compiled once, in this crate.
pub trait Sealed: Product {
    const EPSILON: f64;

    fn narrow(value: f64) -> Self;
    fn fit(params: &CaParams, table: View<'_, Self>, rows: &[usize]) -> Result<Ca, CaError>;
    fn project(ca: &Ca, rows: View<'_, Self>) -> Result<Table<Self>, CaError>;
}

macro_rules! impl_sealed {
    ($float:ty, $project:path) => {
        impl Sealed for $float {
            const EPSILON: f64 = <$float>::EPSILON as f64;

            #[inline(always)]
            fn narrow(value: f64) -> Self {
                value as Self
            }

            #[inline(never)]
            fn fit(p: &CaParams, table: View<'_, Self>, rows: &[usize]) -> Result<Ca, CaError> {
                decompose::fit(p, table, rows)
            }

            #[inline(never)]
            fn project(ca: &Ca, rows: View<'_, Self>) -> Result<Table<Self>, CaError> {
                $project(ca, rows)
            }
        }
    };
}
impl_sealed!(f32, project::single);
impl_sealed!(f64, project::double);

/// Whether `T` is `f32`.
pub(crate) fn is_single<T: Real>() -> bool {
    T::EPSILON > f64::EPSILON
}

/// A copy of `table` in another precision.
pub(crate) fn convert<T: Real, U: Real>(table: &Table<T>) -> Table<U> {
    let mut converted = Table::zeros(table.nrows(), table.ncols());
    for (to, &from) in converted.as_mut_slice().iter_mut().zip(table.as_slice()) {
        *to = U::narrow(from.into());
    }
    converted
}
