use kuva::render::render::TextAnchor;
use protclass_eval::Metrics;

use super::canvas::{Canvas, INK, Text, widest};
use crate::style::Marker;

/// The confusion matrix. A cell shows its count, and is shaded by its share of the true class. The
/// [module](super) has an example.
pub fn confusion(metrics: &Metrics) -> String {
    let rows: Vec<Text> = metrics.per_class.iter().map(|class| Text::name(&class.class)).collect();
    let mut columns = rows.clone();
    if metrics.confusion.iter().any(|row| row.get(rows.len()).is_some_and(|&count| count > 0)) {
        columns.push(Text::new("(no call)"));
    }
    let most = metrics.confusion.iter().flatten().max().unwrap_or(&0);
    let digits = Text::new(most.to_string()).width();
    let cell = (320.0 / columns.len().max(1) as f64).clamp(22.0, 80.0).max(digits + 6.0);
    let (left, top) = (widest(&rows) + 48.0, 44.0);
    let (width, height) = (cell * columns.len() as f64, cell * rows.len() as f64);
    let foot = top + height + widest(&columns) * std::f64::consts::FRAC_1_SQRT_2 + 36.0;
    let note = Text::note("Shading is the share of the true class.");
    let title = format!("Accuracy {:.3}, macro F1 {:.3}", metrics.accuracy, metrics.macro_f1);
    let mut canvas =
        Canvas::new([left + width.max(note.width()) + 20.0, foot + 36.0], &title, left);

    canvas.rectangle([left, top], [width, height], "#f5f5f5", 1.0);
    for (row, (counts, name)) in metrics.confusion.iter().zip(rows).enumerate() {
        let (y, total) = (top + cell * row as f64, counts.iter().map(|&n| n as f64).sum::<f64>());
        canvas.text([left - 8.0, y + cell / 2.0], Text { anchor: TextAnchor::End, ..name });
        canvas.line(&[[left, y], [left + width, y]], "#ffffff", 1.0, false);
        for (column, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let (x, share) = (left + cell * column as f64, count as f64 / total);
            canvas.rectangle([x, y], [cell; 2], Marker::of(0).colour, 0.06 + 0.94 * share);
            let colour = if share > 0.75 { "#ffffff" } else { INK };
            let text = Text { colour, ..Text::new(count.to_string()).centred() };
            canvas.text([x + cell / 2.0, y + cell / 2.0], text);
        }
    }
    for (column, name) in columns.into_iter().enumerate() {
        let x = left + cell * column as f64;
        canvas.line(&[[x, top], [x, top + height]], "#ffffff", 1.0, false);
        let name = Text { anchor: TextAnchor::End, angle: Some(-45.0), ..name };
        canvas.text([x + cell / 2.0 + 3.0, top + height + 8.0], name);
    }
    let heading = |name| Text { size: 13, bold: true, ..Text::new(name).centred() };
    canvas.text([22.0, top + height / 2.0], Text { angle: Some(-90.0), ..heading("True class") });
    canvas.text([left + width / 2.0, foot], heading("Predicted class"));
    canvas.text([left, foot + 22.0], note);
    canvas.finish()
}
