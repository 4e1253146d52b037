use std::{borrow::Cow, sync::OnceLock};

use protclass_math::{Packed, Table};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{
    Real,
    real::{convert, is_single},
};

/// A fitted correspondence analysis. It holds the columns' side alone, so its size doesn't grow
/// with the rows; [`project`](Self::project) gives any row's coordinates.
///
/// Each axis points so that its largest contribution comes from a column on the positive side.
///
/// ```
/// use protclass_ca::{CaParams, Table};
///
/// let table = Table::from_vec(2, vec![3.0, 1.0, 1.0, 3.0])?;
/// let ca = CaParams::default().fit(table.view())?;
/// assert_eq!(ca.column_masses(), [0.5, 0.5]);
/// assert!((ca.eigenvalues()[0] - 0.25).abs() < 1e-12);
/// assert!((ca.column_coordinates().row(0)[0] - 0.5).abs() < 1e-12);
/// # Ok::<(), protclass_ca::CaError>(())
/// ```
#[derive(Debug, Clone, Serialize)]
#[serde(transparent)]
pub struct Ca {
    stored: Stored,
    #[serde(skip)]
    packed: OnceLock<Packed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub(crate) grand_total: f64,
    pub(crate) total_inertia: f64,
    pub(crate) eigenvalues: Vec<f64>,
    pub(crate) column_masses: Vec<f64>,
    pub(crate) standard: Standard,
}

/// The columns' standard coordinates, one axis a row, in the precision of the fitted table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Standard {
    Single(Table<f32>),
    Double(Table<f64>),
}

impl Standard {
    pub(crate) fn new<T: Real>(standard: Table<f64>) -> Self {
        if is_single::<T>() { Self::Single(convert(&standard)) } else { Self::Double(standard) }
    }
}

impl Ca {
    pub(crate) fn new(stored: Stored) -> Self {
        Self { stored, packed: OnceLock::new() }
    }

    /// The number of axes kept, at least one.
    pub fn axes(&self) -> usize {
        self.stored.eigenvalues.len()
    }

    /// The number of columns in the fitted table.
    pub fn ncols(&self) -> usize {
        self.stored.column_masses.len()
    }

    /// The inertia along each kept axis, largest first.
    pub fn eigenvalues(&self) -> &[f64] {
        &self.stored.eigenvalues
    }

    /// The inertia along all axes, kept or not: the table's chi-square statistic over its sum.
    pub fn total_inertia(&self) -> f64 {
        self.stored.total_inertia
    }

    /// The share of the total inertia that the kept axes explain.
    pub fn explained_inertia(&self) -> f64 {
        self.eigenvalues().iter().sum::<f64>() / self.total_inertia()
    }

    /// Each column's share of the table's sum.
    pub fn column_masses(&self) -> &[f64] {
        &self.stored.column_masses
    }

    /// The columns' principal coordinates: a row for each column of the table, a column for each
    /// axis. Empty columns lie at the origin.
    pub fn column_coordinates(&self) -> Table<f64> {
        let standard = self.standard();
        Table::from_fn(self.ncols(), self.axes(), |column, axis| {
            standard.row(axis)[column] * self.eigenvalues()[axis].sqrt()
        })
    }

    pub(crate) fn grand_total(&self) -> f64 {
        self.stored.grand_total
    }

    pub(crate) fn standard(&self) -> Cow<'_, Table<f64>> {
        match &self.stored.standard {
            Standard::Single(table) => Cow::Owned(convert(table)),
            Standard::Double(table) => Cow::Borrowed(table),
        }
    }

    pub(crate) fn packed(&self) -> &Packed {
        self.packed.get_or_init(|| match &self.stored.standard {
            Standard::Single(table) => Packed::new(table.view()),
            Standard::Double(table) => Packed::new(convert(table).view()),
        })
    }
}

impl PartialEq for Ca {
    fn eq(&self, other: &Self) -> bool {
        self.stored == other.stored
    }
}

impl<'de> Deserialize<'de> for Ca {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let ca = Self::new(Stored::deserialize(deserializer)?);
        let (shape, finite) = match &ca.stored.standard {
            Standard::Single(table) => (table.view().shape(), all_finite(table)),
            Standard::Double(table) => (table.view().shape(), all_finite(table)),
        };
        let totals = [ca.grand_total(), ca.total_inertia()];
        let valid = shape == (ca.axes(), ca.ncols())
            && shape.0.min(shape.1) > 0
            && finite
            && ca.eigenvalues().iter().chain(&totals).all(|&x| x > 0.0 && x.is_finite())
            && ca.column_masses().iter().all(|mass| (0.0..=1.0).contains(mass));
        valid
            .then_some(ca)
            .ok_or_else(|| serde::de::Error::custom("damaged correspondence analysis"))
    }
}

fn all_finite<T: Real>(table: &Table<T>) -> bool {
    // Without an early exit the loop vectorises.
    table.as_slice().iter().fold(true, |all, &value| all & value.into().is_finite())
}
