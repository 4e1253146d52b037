//! Shorter points with no larger distances: the coordinates that vary most, and the length of the
//! rest. On axes of falling variance they rule out nearly as many pairs for far less work.

use protclass_math::squared_distance;

use super::sum_of_squares;

/// Points on which to try each length of head.
pub(super) const SAMPLE: usize = 96;
/// The shortest head tried.
const SHORTEST: usize = 13;
/// A head is long enough if it lets no more than so many points through for each nearest one.
const MOST_PASSED: usize = 3;

/// The columns to keep, if half of them or fewer will do for this sample of centred points.
pub(super) fn choose(sample: &[Vec<f32>]) -> Option<Vec<usize>> {
    let width = sample[0].len();
    if width < 2 * SHORTEST {
        return None;
    }
    let spread = |column: usize| sample.iter().map(|point| point[column].abs()).sum::<f32>();
    let mut columns: Vec<(f32, usize)> =
        (0..width).map(|column| (spread(column), column)).collect();
    columns.sort_by(|a, b| b.0.total_cmp(&a.0));
    let head = |len: usize| columns[..len].iter().map(|&(_, column)| column).collect::<Vec<_>>();

    let nearest: Vec<f64> =
        (0..sample.len()).map(|a| to_others(sample, a).fold(f64::INFINITY, f64::min)).collect();
    let lengths = std::iter::successors(Some(SHORTEST), |len| Some(len + len / 2));
    lengths.take_while(|&len| 2 * len <= width).map(head).find(|head| {
        let short: Vec<_> = sample.iter().map(|point| shorten(point.clone(), head)).collect();
        let passed = |a: usize| to_others(&short, a).filter(|&d| d <= nearest[a]).count();
        (0..sample.len()).map(passed).sum::<usize>() <= MOST_PASSED * sample.len()
    })
}

fn to_others(points: &[Vec<f32>], a: usize) -> impl Iterator<Item = f64> {
    (0..points.len())
        .filter(move |&b| b != a)
        .map(move |b| squared_distance(&points[a], &points[b]))
}

/// The `head` coordinates of `point`, and the length of the others.
pub(super) fn shorten(mut point: Vec<f32>, head: &[usize]) -> Vec<f32> {
    let mut short: Vec<f32> = Vec::with_capacity(head.len() + 3);
    short.extend(head.iter().map(|&column| std::mem::take(&mut point[column])));
    short.push(sum_of_squares(&point).sqrt() as f32);
    short
}
