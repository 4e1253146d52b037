use kuva::render::render_utils::compute_tick_step;
use protclass_eval::Calibration;
use protclass_model::Model;

use super::{
    canvas::{Canvas, FAINT, Look, MARGINS, Point, Text},
    labels,
};
use crate::{
    error::{Result, map_of},
    style::Marker,
};

/// The inertia on each axis of a model's map, and its running total. The [module](super) has an
/// example.
pub fn scree(model: &Model) -> Result<String> {
    const SIZE: Point = [700.0, 440.0];
    let ca = map_of(model)?.ca();
    let title = format!(
        "Axes kept: {}, with {:.1}% of the inertia",
        ca.axes(),
        100.0 * ca.explained_inertia()
    );
    let mut canvas = Canvas::new(SIZE, &title, MARGINS[0]);
    let end = ca.axes() as f64 + 0.7;
    let step = compute_tick_step(0.0, end, 8).floor().max(1.0);
    let frame = canvas.axes(SIZE, [[0.3, end], [0.0, 102.0]], ["Axis", "Inertia (%)"], Some(step));
    let (bars, line) = (Marker::of(2), Marker::of(0));
    let (mut total, mut totals) = (0.0, Vec::new());
    for (axis, value) in (1_u32..).map(f64::from).zip(ca.eigenvalues()) {
        let share = 100.0 * value / ca.total_inertia();
        let (from, to) = (frame.at([axis - 0.4, share]), frame.at([axis + 0.4, 0.0]));
        canvas.rectangle(from, [to[0] - from[0], to[1] - from[1]], bars.colour, 1.0);
        total += share;
        totals.push(frame.at([axis, total]));
    }
    canvas.line(&totals, line.colour, 1.5, false);
    let radius = (150.0 / totals.len() as f64).min(3.5);
    canvas.markers(&totals, line, Look { radius, ..Look::PLAIN });
    for (x, marker, name) in
        [(SIZE[0] - 210.0, bars, "each axis"), (SIZE[0] - 110.0, line, "running total")]
    {
        canvas.markers(&[[x, 22.0]], marker, Look::PLAIN);
        canvas.text([x + 10.0, 22.0], Text::new(name));
    }
    Ok(canvas.finish())
}

/// The share of calls that is right against their confidence, with the number of calls at each
/// point. The [module](super) has an example.
pub fn calibration(calibration: &Calibration) -> String {
    const SIZE: Point = [556.0, 560.0];
    const RANGE: [f64; 2] = [-0.04, 1.04];
    let title = format!("Expected calibration error {:.3}", calibration.expected_error);
    let mut canvas = Canvas::new([SIZE[0], SIZE[1] + 20.0], &title, MARGINS[0]);
    let frame = canvas.axes(SIZE, [RANGE; 2], ["Confidence", "Share of calls that is right"], None);
    canvas.line(&[frame.at([0.0; 2]), frame.at([1.0; 2])], FAINT, 1.0, true);
    let bins = calibration.bins.iter().filter(|bin| bin.calls > 0);
    let counts: Vec<(Point, Text)> = bins
        .map(|bin| (frame.at([bin.confidence, bin.accuracy]), Text::new(bin.calls.to_string())))
        .collect();
    let points: Vec<Point> = counts.iter().map(|count| count.0).collect();
    canvas.line(&points, Marker::of(0).colour, 1.5, false);
    canvas.markers(&points, Marker::of(0), Look::PLAIN);
    let corners = [frame.at(RANGE), frame.at([RANGE[1], RANGE[0]])];
    labels::draw(&mut canvas, counts, corners);
    let note = "Numbers count the calls. On the dashed line, confidence is exact.";
    canvas.text([MARGINS[0], SIZE[1] + 6.0], Text::note(note));
    canvas.finish()
}
