use std::borrow::Cow;

use protclass_math::{
    View,
    nalgebra::{DMatrixView, Dyn, U1},
    row_of,
};
use rayon::prelude::*;

use crate::{
    CompactError, CompactTree,
    candidates::{Distances, select_lazily},
    error::{check_count, check_distance},
    kruskal::{Dendrogram, Edge},
};

/// Rows that are compared with their columns together: as many as the processor can read ahead.
const BAND: usize = 32;
/// The fewest rows that are worth a task.
const TASK: usize = 256;
/// Values in a cache line.
const LINE: usize = 8;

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
        if matrix.strides().0 == 1 {
            // Either triangle will do, so read along whichever way is contiguous.
            let matrix: DMatrixView<f64> = matrix.as_view::<Dyn, Dyn, U1, Dyn>();
            let lines = (0..rows).map(|column| matrix.column(column).data.into_slice());
            from_lines(&lines.collect::<Vec<_>>(), |a, b| matrix[(a, b)])
        } else {
            let lines: Vec<Cow<[f64]>> = (0..rows).map(|row| row_of(&matrix, row)).collect();
            from_lines(&lines.iter().map(AsRef::as_ref).collect::<Vec<_>>(), |a, b| matrix[(a, b)])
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
        let mut rest = distances;
        Triangle::build((0..points).rev().filter_map(|len| rest.split_off(..len)).collect())
    }
}

/// `lines` are the rows or the columns of the square `matrix`.
fn from_lines(
    lines: &[&[f64]],
    matrix: impl Fn(usize, usize) -> f64,
) -> Result<CompactTree, CompactError> {
    if let Some(point) = (0..lines.len()).find(|&point| lines[point][point] != 0.0) {
        return Err(CompactError::Diagonal { point, value: lines[point][point] });
    }
    if let Some((a, b)) = asymmetry(lines) {
        let (forth, back) = (matrix(a, b), matrix(b, a));
        check_distance(a, b, forth).and(check_distance(b, a, back))?;
        return Err(CompactError::Asymmetric { a, b, forth, back });
    }
    Triangle::build(lines.iter().enumerate().map(|(a, line)| &line[a + 1..]).collect())
}

/// A pair of points whose two distances differ.
fn asymmetry(lines: &[&[f64]]) -> Option<(usize, usize)> {
    (0..lines.len()).into_par_iter().step_by(BAND).find_map_first(|start| {
        let band = start..lines.len().min(start + BAND);
        // A cache line of each of the band's rows meets that many other rows at once.
        let groups = lines[..band.end].as_chunks::<LINE>().0;
        let differs = |(index, group): (usize, &[&[f64]; LINE])| {
            let across = group.map(|line| &line[band.clone()]);
            let mut differs = false;
            for (offset, line) in lines[band.clone()].iter().enumerate() {
                let along = &line[index * LINE..][..LINE];
                for lane in 0..LINE {
                    differs |= along[lane] != across[lane][offset];
                }
            }
            differs
        };
        let agreed = groups.iter().enumerate().position(differs).unwrap_or(groups.len());
        (agreed * LINE..band.end)
            .find_map(|a| band.clone().find(|&b| lines[a][b] != lines[b][a]).map(|b| (a, b)))
    })
}

struct Triangle<'a> {
    /// Each point's distances to the later points.
    tails: Vec<&'a [f64]>,
    /// The longest of them all.
    diameter: f64,
}

impl<'a> Triangle<'a> {
    fn build(tails: Vec<&'a [f64]>) -> Result<CompactTree, CompactError> {
        let points = tails.len();
        let (mut targets, mut heights) = (vec![0; points], vec![f64::INFINITY; points]);
        let (mut reach, mut diameter) = (vec![0.0; points], 0.0_f64);
        for (new, tail) in tails.iter().enumerate().rev() {
            reach[new + 1..].copy_from_slice(tail);
            diameter = diameter.max(checked_maximum(new, &reach[new + 1..])?);
            insert(new, &mut reach, &mut targets, &mut heights);
        }
        let edge = |point: usize| Edge::new(point, targets[point] as usize, heights[point]);
        let mut edges: Vec<Edge> = (1..points).map(edge).collect();
        Ok(select_lazily(&Dendrogram::new(points, &mut edges), &Self { tails, diameter }))
    }

    /// The longest distance from one of `rows` to a later one of the sorted `columns`.
    fn longest_onward(&self, rows: &[usize], columns: &[usize]) -> f64 {
        let longest_from = |&a: &usize| {
            let (tail, later) = (self.tails[a], &columns[columns.partition_point(|&b| b <= a)..]);
            // Bits compare as distances do, and sooner.
            later.iter().map(|&b| tail[b - a - 1].abs().to_bits()).max()
        };
        let longest = rows.par_iter().with_min_len(TASK).filter_map(longest_from).max();
        f64::from_bits(longest.unwrap_or(0))
    }
}

/// The longest of a point's distances to the later points, if all are valid.
fn checked_maximum(point: usize, tail: &[f64]) -> Result<f64, CompactError> {
    let (lines, rest) = tail.as_chunks::<LINE>();
    let mut longest = [0.0; LINE];
    for line in lines {
        for (longest, &value) in longest.iter_mut().zip(line) {
            *longest = if *longest > value { *longest } else { value };
        }
    }
    if !tail.iter().fold(true, |valid, &value| valid & (value >= 0.0)) {
        tail.iter().zip(point + 1..).try_for_each(|(&value, b)| check_distance(point, b, value))?;
    }
    Ok(longest.iter().chain(rest).fold(0.0, |longest, &value| value.max(longest)))
}

/// One step of Sibson's SLINK, which reads each row of the matrix once and in order. Every point
/// after `new` has an edge to an earlier target, at some height, and these edges connect what the
/// distances do. `reach` has the distances from `new`, and is overwritten.
fn insert(new: usize, reach: &mut [f64], targets: &mut [u32], heights: &mut [f64]) {
    let (targets, heights) = (&mut targets[..reach.len()], &mut heights[..reach.len()]);
    targets[new] = new as u32;
    for old in (new + 1..reach.len()).rev() {
        // Of the edges from `old` to its target and to `new`, it keeps the lighter, and the other
        // moves to between those two.
        let (target, mut onward) = (targets[old] as usize, reach[old]);
        if onward <= heights[old] {
            std::mem::swap(&mut onward, &mut heights[old]);
            targets[old] = new as u32;
        }
        let reach = &mut reach[target];
        *reach = if onward < *reach { onward } else { *reach };
    }
}

impl Distances for Triangle<'_> {
    #[inline]
    fn between(&self, a: usize, b: usize) -> f64 {
        self.tails[a.min(b)][a.abs_diff(b) - 1]
    }

    fn longest(&self, new: &[usize], old: &[usize], floor: f64) -> f64 {
        if new.len() + old.len() == self.tails.len() {
            return self.diameter;
        }
        let (mut new, mut all) = (new.to_vec(), [new, old].concat());
        new.sort_unstable();
        all.sort_unstable();
        floor.max(self.longest_onward(&new, &all)).max(self.longest_onward(old, &new))
    }
}
