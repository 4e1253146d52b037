use std::{cmp::Reverse, collections::HashSet};

use protclass_model::{Map, Model, Prediction};
use protclass_seq::Protein;

use super::{
    canvas::{Canvas, Look, MARGINS, Point, Text, widest},
    labels,
};
use crate::{
    ReportError, distinct_signatures,
    error::{Result, map_of},
    explain::check_predictions,
    signature::centres,
    style::Marker,
};

/// The frame with its margins.
const SIZE: Point = [776.0, 660.0];
const LEGEND_ROWS: usize = 34;
const LEGEND_COLUMNS: usize = 3;
/// Classes are named on the map, and queries too, if there are no more than this.
const MOST_NAMED: usize = 35;
/// The share of the proteins at each end of an axis that may be left out, so that a few odd ones
/// don't squeeze the rest.
const TAIL: f64 = 0.002;
/// Markers in one path don't darken each other, so a class is drawn in several.
const LAYERS: usize = 6;

/// A model's references on two axes of its map, by class. With signature terms it is a biplot.
/// Both axes have the same scale.
///
/// ```
/// let set = protclass_model::example::training_set();
/// let model = protclass_model::ModelParams::default().fit(&set)?;
/// let queries = &set.proteins()[..1];
/// let predictions = model.predict(queries)?;
/// let plot = protclass_report::plot::MapPlot::new(&model).with_signatures(4);
/// assert!(plot.with_queries(queries, &predictions).to_svg()?.contains(">acidic-1<"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct MapPlot<'a> {
    model: &'a Model,
    axes: [usize; 2],
    signatures: usize,
    queries: (&'a [Protein], &'a [Prediction]),
    title: Option<String>,
}

/// A point that may get a label, in the map's units.
struct Mark {
    at: [f64; 2],
    marker: Marker,
    text: Text,
}

impl<'a> MapPlot<'a> {
    /// The references alone, on the first two axes, or on the only one twice.
    pub fn new(model: &'a Model) -> Self {
        let axes = [1, model.map().map_or(2, |map| map.ca().axes().min(2))];
        Self { model, axes, signatures: 0, queries: (&[], &[]), title: None }
    }

    /// Sets the horizontal and the vertical axis, counted from 1.
    pub fn with_axes(self, axes: [usize; 2]) -> Self {
        Self { axes, ..self }
    }

    /// Adds the first `count` [signature terms](crate::distinct_signatures) of each class.
    pub fn with_signatures(self, count: usize) -> Self {
        Self { signatures: count, ..self }
    }

    /// Adds proteins that the model has classified, marked by their calls.
    pub fn with_queries(self, proteins: &'a [Protein], predictions: &'a [Prediction]) -> Self {
        Self { queries: (proteins, predictions), ..self }
    }

    /// Sets the title.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Draws the plot.
    pub fn to_svg(&self) -> Result<String> {
        let (model, map) = (self.model, map_of(self.model)?);
        let axes = map.ca().axes();
        if let Some(&axis) = self.axes.iter().find(|axis| !(1..=axes).contains(*axis)) {
            return Err(ReportError::Axis { axis, axes });
        }
        let mut members = vec![Vec::new(); model.classes().len()];
        for (reference, point) in model.references().iter().zip(map.coordinates().rows()) {
            reference.classes.iter().for_each(|&class| members[class].push(self.pick(point)));
        }
        let (centres, terms, queries) = (self.centres(map), self.terms()?, self.query_marks()?);
        let named = if queries.len() <= MOST_NAMED { &queries[..] } else { &[] };
        let labelled: Vec<&Mark> = centres.iter().chain(named).chain(&terms).collect();
        let references = map.coordinates().rows().map(|point| self.pick(point));
        let cloud: Vec<_> = references.chain(queries.iter().map(|query| query.at)).collect();
        let ranges = ranges(&cloud, &labelled);
        let inside = |at: &&[f64; 2]| (0..2).all(|i| (ranges[i][0]..ranges[i][1]).contains(&at[i]));

        let legend = self.legend(&members, &terms, &queries);
        let column = widest(legend.iter().map(|entry| &entry.2)) + 34.0;
        let width = SIZE[0] + column * legend.len().div_ceil(LEGEND_ROWS) as f64;
        let mut canvas = Canvas::new([width, SIZE[1] + 20.0], &self.title(), MARGINS[0]);
        let [x, y] = self.axes.map(|axis| {
            let share = map.ca().eigenvalues()[axis - 1] / map.ca().total_inertia();
            format!("Axis {axis} ({:.1}% of the inertia)", 100.0 * share)
        });
        let frame = canvas.axes(SIZE, ranges, [&x, &y], None);
        let [[left, right], [bottom, top]] = ranges;
        for line in [[[left, 0.0], [right, 0.0]], [[0.0, bottom], [0.0, top]]] {
            canvas.line(&line.map(|end| frame.at(end)), "#cccccc", 0.8, true);
        }

        let mut by_size: Vec<usize> = (0..members.len()).collect();
        by_size.sort_by_key(|&class| Reverse(members[class].len()));
        for class in by_size {
            // A large class is drawn fine and pale, or it would drown the small ones.
            let size = members[class].len() as f64;
            let radius = radius_among((size * cloud.len() as f64).sqrt());
            let opacity = (6.0 / size.max(1.0).powf(0.32)).min(0.85);
            let opacity = if queries.is_empty() { opacity } else { opacity / 2.0 };
            let points: Vec<_> =
                members[class].iter().filter(inside).map(|&at| frame.at(at)).collect();
            for layer in points.chunks(points.len().div_ceil(LAYERS).max(1)) {
                canvas.markers(layer, Marker::of(class), Look { radius, opacity, outlined: false });
            }
        }
        let mut draw = |marks: &[Mark], radius: f64| {
            for mark in marks.iter().filter(|mark| inside(&&mark.at)) {
                canvas.markers(
                    &[frame.at(mark.at)],
                    mark.marker,
                    Look { radius, ..Look::OUTLINED },
                );
            }
        };
        draw(&queries, if named.is_empty() { radius_among(cloud.len() as f64) } else { 4.5 });
        draw(&terms, 4.0);
        draw(&centres, 7.0);
        let texts = labelled.iter().map(|mark| (frame.at(mark.at), mark.text.clone())).collect();
        let corners = [frame.at([left, top]), frame.at([right, bottom])];
        let unlabelled = labels::draw(&mut canvas, texts, corners);

        for (index, (marker, look, text)) in legend.into_iter().enumerate() {
            let x = SIZE[0] + 6.0 + column * (index / LEGEND_ROWS) as f64;
            let y = MARGINS[2] + 8.0 + 17.5 * (index % LEGEND_ROWS) as f64;
            marker.into_iter().for_each(|marker| canvas.markers(&[[x, y]], marker, look));
            canvas.text([x + 14.0, y], text);
        }
        let outside = cloud.len() - cloud.iter().filter(inside).count();
        let notes = [(outside, "Proteins beyond the frame"), (unlabelled, "Labels without room")];
        let notes = notes.iter().filter(|note| note.0 > 0);
        let notes: String = notes.map(|(count, what)| format!("{what}: {count}. ")).collect();
        canvas.text([MARGINS[0], SIZE[1] + 6.0], Text::note(notes));
        Ok(canvas.finish())
    }

    fn pick<T: Copy + Into<f64>>(&self, point: &[T]) -> [f64; 2] {
        self.axes.map(|axis| point[axis - 1].into())
    }

    fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| {
            let name = self.model.name().map_or(String::new(), |name| format!("{name}: "));
            let terms =
                if self.signatures > 0 { " and the terms that mark their classes" } else { "" };
            format!("{name}{} reference proteins{terms}", self.model.references().len())
        })
    }

    fn centres(&self, map: &Map) -> Vec<Mark> {
        let (classes, centres) = (self.model.classes(), centres(self.model, map));
        let mark = |class: usize| Mark {
            at: self.pick(centres.row(class)),
            marker: Marker::of(class),
            text: Text { bold: true, ..Text::name(&classes[class]) },
        };
        (0..classes.len()).filter(|_| classes.len() <= MOST_NAMED).map(mark).collect()
    }

    /// A term of several classes goes to the one where it ranks highest.
    fn terms(&self) -> Result<Vec<Mark>> {
        if self.signatures == 0 {
            return Ok(Vec::new());
        }
        let mut ranked = Vec::new();
        for (class, found) in
            distinct_signatures(self.model, self.signatures)?.into_iter().enumerate()
        {
            ranked.extend(
                found.terms.into_iter().enumerate().map(|(rank, term)| (rank, class, term)),
            );
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        let mut seen = HashSet::new();
        ranked.retain(|(.., found)| seen.insert(found.term));
        let marks = ranked.into_iter().map(|(_, class, found)| Mark {
            at: self.pick(&found.coordinates),
            marker: Marker::of(class).starred(),
            text: Text { size: 11, ..Text::new(found.term.to_string()) },
        });
        Ok(marks.collect())
    }

    fn query_marks(&self) -> Result<Vec<Mark>> {
        let (proteins, predictions) = self.queries;
        check_predictions(self.model, proteins, predictions)?;
        let all = proteins.iter().zip(predictions);
        let placed = all.filter(|(_, call)| !call.findings.coordinates.is_empty());
        let marks = placed.map(|(protein, call)| Mark {
            at: self.pick(&call.findings.coordinates),
            marker: call.class.filter(|_| call.label.is_some()).map_or(Marker::NONE, Marker::of),
            text: Text { size: 11, ..Text::name(&protein.id) },
        });
        Ok(marks.collect())
    }

    fn legend(
        &self,
        members: &[Vec<[f64; 2]>],
        terms: &[Mark],
        queries: &[Mark],
    ) -> Vec<(Option<Marker>, Look, Text)> {
        let (classes, room) = (self.model.classes(), LEGEND_ROWS * LEGEND_COLUMNS - 4);
        let entry = |(class, name): (usize, &String)| {
            let text = format!("{} ({})", Text::name(name).content, members[class].len());
            (Some(Marker::of(class)), Look::PLAIN, Text::new(text))
        };
        let mut legend: Vec<_> = classes.iter().enumerate().take(room).map(entry).collect();
        if classes.len() > room {
            let more = format!("and {} more classes", classes.len() - room);
            legend.push((None, Look::PLAIN, Text::new(more)));
        }
        let kinds = [
            (classes.len() <= MOST_NAMED, Marker::NONE, 7.0, "centre of a class"),
            (!terms.is_empty(), Marker::NONE.starred(), 4.0, "signature term"),
            (!queries.is_empty(), Marker::NONE, 4.5, "query, by its call"),
        ];
        for (_, marker, radius, text) in kinds.into_iter().filter(|kind| kind.0) {
            legend.push((Some(marker), Look { radius, ..Look::OUTLINED }, Text::note(text)));
        }
        legend
    }
}

fn radius_among(points: f64) -> f64 {
    (13.0 / points.powf(0.23)).clamp(1.4, 4.5)
}

/// Ranges on one scale that hold the origin, the marks and all but the tails of the cloud.
fn ranges(cloud: &[[f64; 2]], marks: &[&Mark]) -> [[f64; 2]; 2] {
    let tail = (TAIL * cloud.len() as f64) as usize;
    let spans = [0, 1].map(|side| {
        let mut values: Vec<f64> = cloud.iter().map(|point| point[side]).collect();
        values.sort_by(f64::total_cmp);
        let kept = values[tail..values.len() - tail].iter().copied();
        let all = kept.chain(marks.iter().map(|mark| mark.at[side]));
        all.fold([0.0_f64; 2], |[low, high], x| [low.min(x), high.max(x)])
    });
    let pixels = [SIZE[0] - MARGINS[0] - MARGINS[1], SIZE[1] - MARGINS[2] - MARGINS[3]];
    let [x, y] = [0, 1].map(|side| (spans[side][1] - spans[side][0]) / (pixels[side] - 90.0));
    [0, 1].map(|side| {
        let half = x.max(y).max(1e-12) * pixels[side] / 2.0;
        let middle = (spans[side][0] + spans[side][1]) / 2.0;
        [middle - half, middle + half]
    })
}
