//! Puts labels beside their points so that none covers another.

use std::f64::consts::TAU;

use super::canvas::{Canvas, INK, Point, Text};

const DIRECTIONS: usize = 16;
const RINGS: usize = 14;
const RING_STEP: f64 = 9.0;

/// A rectangle, as its middle and half its sides.
#[derive(Clone, Copy)]
struct Area {
    middle: Point,
    half: Point,
}

impl Area {
    fn meets(&self, other: &Self) -> bool {
        (0..2).all(|i| (self.middle[i] - other.middle[i]).abs() < self.half[i] + other.half[i])
    }

    fn is_within(&self, [from, to]: [Point; 2]) -> bool {
        (0..2).all(|i| (from[i] + self.half[i]..to[i] - self.half[i]).contains(&self.middle[i]))
    }
}

/// Draws each label in the free place nearest to its point, the first ones first, and returns how
/// many found no place within the `corners`.
pub(super) fn draw(canvas: &mut Canvas, labels: Vec<(Point, Text)>, corners: [Point; 2]) -> usize {
    let mut taken: Vec<Area> =
        labels.iter().map(|&(middle, _)| Area { middle, half: [6.5, 6.5] }).collect();
    let (wanted, mut placed) = (labels.len(), Vec::new());
    for (point, text) in labels {
        let half = [text.width() / 2.0 + 2.0, f64::from(text.size) / 2.0 + 2.0];
        // Points crowd the middle of a map, so outward places are tried first.
        let [dx, dy] = [0, 1].map(|i| point[i] - (corners[0][i] + corners[1][i]) / 2.0);
        let candidate = |index: usize| {
            let (ring, turn) = (index / DIRECTIONS, index % DIRECTIONS);
            let turn = turn.div_ceil(2) as f64 * if turn % 2 == 0 { 1.0 } else { -1.0 };
            let (sin, cos) = (dy.atan2(dx) + TAU * turn / DIRECTIONS as f64).sin_cos();
            let reach = (half[0] / cos.abs()).min(half[1] / sin.abs());
            let distance = reach + 9.5 + RING_STEP * ring as f64;
            Area { middle: [point[0] + distance * cos, point[1] + distance * sin], half }
        };
        let is_free =
            |area: &Area| area.is_within(corners) && !taken.iter().any(|other| area.meets(other));
        if let Some(area) = (0..RINGS * DIRECTIONS).map(candidate).find(is_free) {
            let edge =
                [0, 1].map(|i| point[i].clamp(area.middle[i] - half[i], area.middle[i] + half[i]));
            canvas.line(&[point, edge], INK, 0.8, false);
            taken.push(area);
            placed.push((area, text));
        }
    }
    let missing = wanted - placed.len();
    for (Area { middle, half }, text) in placed {
        let corner = [middle[0] - half[0], middle[1] - half[1]];
        canvas.rectangle(corner, half.map(|half| 2.0 * half), "#ffffff", 0.8);
        canvas.text(middle, text.centred());
    }
    missing
}
