use protclass_math::Table;

use crate::{
    Ca, CaError, Real,
    error::check_len,
    profile::{add_scaled, centre, checked_total},
};

/// A column that marks a direction.
///
/// ```
/// use protclass_ca::{CaParams, Table};
///
/// let table = Table::from_vec(3, vec![9.0, 5.0, 1.0, 1.0, 5.0, 9.0])?;
/// let ca = CaParams::default().fit(table.view())?;
/// let points = ca.project(table.view())?;
/// let best = ca.signatures(points.row(1), 1)?[0];
/// assert!(best.column == 2 && best.score > 0.0);
/// # Ok::<(), protclass_ca::CaError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Signature {
    /// The column of the table.
    pub column: usize,
    /// A signed length along the direction.
    pub score: f64,
}

impl Ca {
    /// The `count` columns whose principal coordinates lie furthest along `direction`, furthest
    /// first. With the centroid of a group of rows as the direction, they mark that group. Empty
    /// columns are left out.
    pub fn signatures<T: Real>(
        &self,
        direction: &[T],
        count: usize,
    ) -> Result<Vec<Signature>, CaError> {
        let mut weights = self.unit(direction)?;
        weights.iter_mut().zip(self.eigenvalues()).for_each(|(x, value)| *x *= value.sqrt());
        Ok(self.best(&combine(&self.standard(), &weights), count))
    }

    /// The `count` columns that move one row furthest along `direction`, by their excess or their
    /// lack in it. The scores of all columns sum to the row's position along the direction.
    ///
    /// ```
    /// use protclass_ca::{CaParams, Table};
    ///
    /// let table = Table::from_vec(3, vec![9.0, 5.0, 1.0, 1.0, 5.0, 9.0])?;
    /// let ca = CaParams::default().fit(table.view())?;
    /// let points = ca.project(table.view())?;
    /// assert_eq!(ca.pulls(&[4.0, 0.0, 8.0], points.row(1), 1)?[0].column, 2);
    /// # Ok::<(), protclass_ca::CaError>(())
    /// ```
    pub fn pulls<T: Real, D: Real>(
        &self,
        row: &[T],
        direction: &[D],
        count: usize,
    ) -> Result<Vec<Signature>, CaError> {
        check_len(self.ncols(), row.len())?;
        let along = combine(&self.standard(), &self.unit(direction)?);
        let mut scores = vec![0.0; row.len()];
        centre(&mut scores, row, checked_total(row, 0)?, self.column_masses());
        scores.iter_mut().zip(along).for_each(|(excess, along)| *excess *= along);
        Ok(self.best(&scores, count))
    }

    fn unit<T: Real>(&self, direction: &[T]) -> Result<Vec<f64>, CaError> {
        check_len(self.axes(), direction.len())?;
        let length = direction.iter().fold(0.0, |length: f64, &x| length.hypot(x.into()));
        if !length.is_normal() {
            return Err(CaError::Direction { length });
        }
        Ok(direction.iter().map(|&x| x.into() / length).collect())
    }

    fn best(&self, scores: &[f64], count: usize) -> Vec<Signature> {
        let mut best: Vec<_> = (0..self.ncols())
            .filter(|&column| self.column_masses()[column] > 0.0)
            .map(|column| Signature { column, score: scores[column] })
            .collect();
        best.sort_by(|a, b| b.score.total_cmp(&a.score));
        best.truncate(count);
        best
    }
}

fn combine(axes: &Table<f64>, weights: &[f64]) -> Vec<f64> {
    let mut sums = vec![0.0; axes.ncols()];
    axes.rows().zip(weights).for_each(|(axis, &weight)| add_scaled(&mut sums, weight, axis));
    sums
}
