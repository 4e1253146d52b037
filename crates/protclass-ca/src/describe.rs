use protclass_math::{Table, View, row_of};

use crate::{
    Ca, CaError, Real,
    error::check_len,
    profile::{add_scaled, checked_sum, checked_total},
    real::convert,
};

/// Rows or columns as points, with the usual aids to reading a map, as FactoMineR defines them.
/// Each table has a row for each point and a column for each axis.
///
/// ```
/// use protclass_ca::{CaParams, Table};
///
/// let table = Table::from_vec(2, vec![3.0, 1.0, 1.0, 3.0])?;
/// let rows = CaParams::default().fit(table.view())?.describe_rows(table.view())?;
/// assert_eq!(rows.masses, [0.5, 0.5]);
/// assert!((rows.contributions.row(0)[0] - 50.0).abs() < 1e-9);
/// # Ok::<(), protclass_ca::CaError>(())
/// ```
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Points {
    /// Each point's sum over the sum of the fitted table.
    pub masses: Vec<f64>,
    /// Each point's squared chi-square distance from the centroid, in the full space.
    pub squared_distances: Vec<f64>,
    /// Principal coordinates.
    pub coordinates: Table<f64>,
    /// The percentage of an axis's inertia that is due to a point. Those of the fitted points sum
    /// to 100; a supplementary point's is only a comparison with them.
    pub contributions: Table<f64>,
    /// The share of a point's squared distance that lies along an axis; zero at the centroid.
    pub squared_cosines: Table<f64>,
}

impl Ca {
    /// Describes rows, fitted or supplementary.
    pub fn describe_rows<T: Real>(&self, rows: View<'_, T>) -> Result<Points, CaError> {
        let coordinates = convert(&self.project(rows)?);
        let (mut totals, mut distances) = (Vec::new(), Vec::new());
        for row in 0..rows.nrows() {
            let cells = row_of(&rows, row);
            let total = checked_total(&cells, row)?;
            let terms = cells.iter().zip(self.column_masses());
            distances.push(terms.map(|(&x, &mass)| chi_square(x.into() / total, mass)).sum());
            totals.push(total);
        }
        Ok(self.points(&totals, distances, coordinates))
    }

    /// Describes `columns`, which have a cell for each row of `fitted`, the table that was fitted.
    /// Pass that table twice for its own columns, or others as supplementary columns. Empty columns
    /// lie at the origin.
    ///
    /// ```
    /// use protclass_ca::{CaParams, Table};
    ///
    /// let table = Table::from_vec(2, vec![3.0, 1.0, 1.0, 3.0])?;
    /// let ca = CaParams::default().fit(table.view())?;
    /// let like_the_first = Table::from_vec(1, vec![30.0, 10.0])?;
    /// let extra = ca.describe_columns(table.view(), like_the_first.view())?;
    /// assert!((extra.coordinates.row(0)[0] - ca.column_coordinates().row(0)[0]).abs() < 1e-12);
    /// # Ok::<(), protclass_ca::CaError>(())
    /// ```
    pub fn describe_columns<T: Real>(
        &self,
        fitted: View<'_, T>,
        columns: View<'_, T>,
    ) -> Result<Points, CaError> {
        check_len(fitted.nrows(), columns.nrows())?;
        let rows = self.describe_rows(fitted)?;
        let mut totals = vec![0.0; columns.ncols()];
        for row in 0..columns.nrows() {
            let cells = row_of(&columns, row);
            checked_sum(&cells, row)?;
            add_scaled(&mut totals, 1.0, &cells);
        }
        let mut distances = vec![0.0; totals.len()];
        let mut by_axis = Table::zeros(self.axes(), totals.len());
        let mut shares = vec![0.0; totals.len()];
        for (row, &mass) in rows.masses.iter().enumerate() {
            for (column, &cell) in row_of(&columns, row).iter().enumerate() {
                if totals[column] > 0.0 {
                    shares[column] = cell.into() / totals[column];
                    distances[column] += chi_square(shares[column], mass);
                }
            }
            for (axis, value) in self.eigenvalues().iter().enumerate() {
                let standard = rows.coordinates.row(row)[axis] / value.sqrt();
                add_scaled(by_axis.row_mut(axis), standard, &shares);
            }
        }
        let coordinates = Table::from_fn(totals.len(), self.axes(), |i, axis| by_axis.row(axis)[i]);
        Ok(self.points(&totals, distances, coordinates))
    }

    fn points(&self, totals: &[f64], distances: Vec<f64>, coordinates: Table<f64>) -> Points {
        let masses: Vec<f64> = totals.iter().map(|total| total / self.grand_total()).collect();
        let square = |point: usize, axis: usize| coordinates.row(point)[axis].powi(2);
        let contributions = Table::from_fn(masses.len(), self.axes(), |point, axis| {
            100.0 * masses[point] * square(point, axis) / self.eigenvalues()[axis]
        });
        let squared_cosines = Table::from_fn(masses.len(), self.axes(), |point, axis| {
            let distance = distances[point];
            if distance > 0.0 { (square(point, axis) / distance).min(1.0) } else { 0.0 }
        });
        Points { masses, squared_distances: distances, coordinates, contributions, squared_cosines }
    }
}

fn chi_square(share: f64, mass: f64) -> f64 {
    if mass > 0.0 { (share - mass).powi(2) / mass } else { 0.0 }
}
