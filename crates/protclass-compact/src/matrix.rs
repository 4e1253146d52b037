use protclass_math::View;
use rayon::prelude::*;

use crate::{
    CompactError, CompactTree,
    candidates::{Distances, select_lazily},
    error::{check_count, check_distance},
    kruskal::{Dendrogram, Edge},
};

/// The side of the squares in which a matrix is compared with its transpose.
const BLOCK: usize = 64;

impl CompactTree {
    /// The tree of a square matrix of distances, which must be exactly symmetric with zeros on its
    /// diagonal. They need not obey the triangle inequality, and may be infinite.
    ///
    /// ```
    /// use protclass_compact::{CompactTree, Table};
    ///
    /// let matrix = Table::from_vec(3, vec![0.0, 4.0, 1.0, 4.0, 0.0, 5.0, 1.0, 5.0, 0.0])?;
    /// let tree = CompactTree::from_matrix(matrix.view())?;
    /// assert_eq!(tree.sets().next().unwrap().members(), [0, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_matrix(matrix: View<'_, f64>) -> Result<Self, CompactError> {
        let (rows, columns) = matrix.shape();
        if rows != columns {
            return Err(CompactError::NotSquare { rows, columns });
        }
        check_count(rows)?;
        check_symmetry(matrix)?;
        // Either triangle will do, so read along whichever way is contiguous.
        if matrix.strides().1 <= matrix.strides().0 {
            Triangle(|a, b| matrix[(a, b)]).build(rows)
        } else {
            Triangle(|a, b| matrix[(b, a)]).build(rows)
        }
    }

    /// As [`from_matrix`](Self::from_matrix), from the part above the diagonal, row after row.
    /// That is the layout of SciPy's `pdist` and of R's `dist`. No distances mean one point.
    ///
    /// ```
    /// let tree = protclass_compact::CompactTree::from_condensed(&[4.0, 1.0, 5.0])?;
    /// assert_eq!(tree.sets().next().unwrap().members(), [0, 2]);
    /// # Ok::<(), protclass_compact::CompactError>(())
    /// ```
    pub fn from_condensed(distances: &[f64]) -> Result<Self, CompactError> {
        let points = (2 * distances.len()).isqrt() + 1;
        if points * (points - 1) / 2 != distances.len() {
            return Err(CompactError::NotTriangular(distances.len()));
        }
        Triangle(|a, b| distances[a * (2 * points - a - 3) / 2 + b - 1]).build(points)
    }
}

fn check_symmetry(matrix: View<'_, f64>) -> Result<(), CompactError> {
    let points = matrix.nrows();
    if let Some(point) = (0..points).find(|&point| matrix[(point, point)] != 0.0) {
        return Err(CompactError::Diagonal { point, value: matrix[(point, point)] });
    }
    let block = |start: usize| start..points.min(start + BLOCK);
    let first_mismatch = |top: usize| {
        (top..points).step_by(BLOCK).find_map(|left| {
            block(top).find_map(|a| {
                block(left).find(|&b| matrix[(a, b)] != matrix[(b, a)]).map(|b| (a, b))
            })
        })
    };
    let tops = (0..points).into_par_iter().step_by(BLOCK);
    let Some((a, b)) = tops.find_map_first(first_mismatch) else { return Ok(()) };
    let (forth, back) = (matrix[(a, b)], matrix[(b, a)]);
    check_distance(a, b, forth).and(check_distance(b, a, back))?;
    Err(CompactError::Asymmetric { a, b, forth, back })
}

/// The distance from a point to a later one. It is quickest with the first fixed.
struct Triangle<F>(F);

impl<F: Fn(usize, usize) -> f64 + Sync> Triangle<F> {
    fn build(&self, points: usize) -> Result<CompactTree, CompactError> {
        let mut edges = self.single_linkage(points)?;
        Ok(select_lazily(&Dendrogram::new(points, &mut edges), self))
    }

    /// Sibson's SLINK, from the last point to the first, because it reads each row once and in
    /// order. Each point gets the height at which it first meets an earlier one, and the earliest
    /// one that it meets there.
    fn single_linkage(&self, points: usize) -> Result<Vec<Edge>, CompactError> {
        let mut targets = vec![0_u32; points];
        let mut heights = vec![f64::INFINITY; points];
        let mut reach = vec![0.0; points];
        for new in (0..points).rev() {
            let mut valid = true;
            for (old, reach) in reach.iter_mut().enumerate().skip(new + 1) {
                *reach = self.0(new, old);
                valid &= *reach >= 0.0;
            }
            if !valid {
                (new + 1..points).try_for_each(|old| check_distance(new, old, reach[old]))?;
            }
            targets[new] = new as u32;
            for old in (new + 1..points).rev() {
                let (target, mut onward) = (targets[old] as usize, reach[old]);
                if onward <= heights[old] {
                    std::mem::swap(&mut onward, &mut heights[old]);
                    targets[old] = new as u32;
                }
                if onward < reach[target] {
                    reach[target] = onward;
                }
            }
            for old in new + 1..points {
                if heights[old] >= heights[targets[old] as usize] {
                    targets[old] = new as u32;
                }
            }
        }
        Ok((1..points).map(|p| Edge::new(p, targets[p] as usize, heights[p])).collect())
    }

    /// The longest distance from one of `rows` to a later one of the sorted `columns`.
    fn longest_onward(&self, rows: &[usize], columns: &[usize]) -> f64 {
        let longest_from = |&a: &usize| {
            let later = &columns[columns.partition_point(|&b| b <= a)..];
            // Bits compare as distances do, and sooner.
            later.iter().map(|&b| self.0(a, b).abs().to_bits()).max()
        };
        f64::from_bits(
            rows.par_iter().with_min_len(256).filter_map(longest_from).max().unwrap_or(0),
        )
    }
}

impl<F: Fn(usize, usize) -> f64 + Sync> Distances for Triangle<F> {
    fn between(&self, a: usize, b: usize) -> f64 {
        self.0(a.min(b), a.max(b))
    }

    fn longest(&self, new: &[usize], old: &[usize], floor: f64) -> f64 {
        let (mut new, mut all) = (new.to_vec(), [new, old].concat());
        new.sort_unstable();
        all.sort_unstable();
        floor.max(self.longest_onward(&new, &all)).max(self.longest_onward(old, &new))
    }
}
