//! The compact sets around one protein.

use kuva::render::render_utils::generate_ticks;
use protclass_compact::{CompactSet, CompactTree};
use protclass_math::{Table, squared_distance};
use protclass_model::{Model, Prediction};
use protclass_seq::Protein;

use super::canvas::{Canvas, FAINT, INK, Look, Text, widest};
use crate::{
    ReportError,
    error::{Result, map_of},
    explain::check_predictions,
    style::{Marker, shortened},
};

/// The protein and its nearest references.
const SHOWN: usize = 30;
const ROW: f64 = 19.0;
const TOP: f64 = 68.0;
/// The pixels of the trunk, of the widest set and of the leaves.
const TRUNK: f64 = 24.0;
const WIDEST: f64 = 54.0;
const LEAVES: f64 = 340.0;

/// The compact sets among a reference and those nearest to it. Of references with the same id, the
/// first is taken. The [module](super) has an example.
pub fn tree_around_reference(model: &Model, id: &str) -> Result<String> {
    let points = map_of(model)?.coordinates();
    let tree = model.compact_tree().ok_or(ReportError::NoMap(model.method()))?;
    let focus = model.references().iter().position(|reference| reference.id == id);
    let focus = focus.ok_or_else(|| ReportError::UnknownReference(id.into()))?;
    Ok(draw(model, tree, points, focus, id))
}

/// The compact sets among a classified protein and the references nearest to it. The tree is built
/// anew, since the protein may break sets as well as join them. The [module](super) has an example.
pub fn tree_around_query(model: &Model, protein: &Protein, call: &Prediction) -> Result<String> {
    let references = map_of(model)?.coordinates();
    check_predictions(model, std::slice::from_ref(protein), std::slice::from_ref(call))?;
    let (query, count) = (&call.findings.coordinates, references.nrows());
    if query.is_empty() {
        return Err(ReportError::NotOnMap(protein.id.clone()));
    }
    let points = Table::from_fn(count + 1, query.len(), |row, axis| {
        if row < count { references.row(row)[axis] } else { query[axis] }
    });
    Ok(draw(model, &CompactTree::from_points(points.view())?, &points, count, &protein.id))
}

fn draw(model: &Model, tree: &CompactTree, points: &Table<f32>, focus: usize, id: &str) -> String {
    let distances: Vec<f64> =
        points.rows().map(|point| squared_distance(point, points.row(focus)).sqrt()).collect();
    let mut shown: Vec<usize> = (0..points.nrows()).collect();
    shown.sort_by(|&a, &b| {
        distances[a].total_cmp(&distances[b]).then((a != focus).cmp(&(b != focus)))
    });
    shown.truncate(SHOWN);
    let mut branches: Vec<CompactSet> = Vec::new();
    for &point in &shown {
        let is_shown = |set: &CompactSet| {
            set.parent().is_some() && set.members().iter().all(|member| shown.contains(member))
        };
        let largest = tree.ancestors(point).take_while(is_shown).last().or(tree.leaf(point));
        branches.extend(largest.filter(|set| !branches.contains(set)));
    }

    let cells = |&point: &usize| {
        let reference = model.references().get(point);
        let label = reference.map_or("(query)".into(), |reference| model.label_of(reference));
        let texts = [
            Text::name(reference.map_or(id, |reference| &reference.id)),
            Text::name(&label),
            Text::new(format!("{:.4}", distances[point])),
        ];
        let marker = reference.map_or(Marker::NONE, |reference| Marker::of(reference.classes[0]));
        (marker, texts.map(|text| Text { bold: point == focus, ..text }))
    };
    let rows: Vec<_> = branches.iter().flat_map(CompactSet::members).map(cells).collect();
    let mut columns = [LEAVES + 14.0; 4];
    for column in 0..3 {
        let width = widest(rows.iter().map(|row| &row.1[column])).max(50.0);
        columns[column + 1] = columns[column] + width + 16.0;
    }
    let bottom = TOP + ROW * rows.len() as f64;
    let note = Text::note(
        "Solid branches are compact sets, and blue ones hold the protein. The dashed trunk is no set.",
    );
    let size = [columns[3].max(TRUNK + note.width()), bottom + 76.0];
    let mut canvas =
        Canvas::new(size, &format!("Compact sets around {}", shortened(id, 36)), TRUNK);

    let widest_set = branches.iter().map(CompactSet::diameter).fold(0.0, f64::max);
    let scale = if widest_set > 0.0 { widest_set } else { 0.1 };
    let mut drawing = Drawing { canvas: &mut canvas, scale, focus, row: 0 };
    let joints: Vec<f64> = branches.iter().map(|&set| drawing.branch(set, TRUNK, None)).collect();
    for tick in generate_ticks(0.0, scale, 4) {
        let x = drawing.x(tick);
        drawing.canvas.line(&[[x, bottom], [x, bottom + 5.0]], INK, 1.0, false);
        drawing.canvas.text([x, bottom + 14.0], Text::new((tick as f32).to_string()).centred());
    }
    canvas.line(&joints.iter().map(|&y| [TRUNK, y]).collect::<Vec<_>>(), FAINT, 1.0, true);
    canvas.line(&[[WIDEST, bottom], [LEAVES, bottom]], INK, 1.0, false);
    canvas.text([(WIDEST + LEAVES) / 2.0, bottom + 34.0], Text::new("Diameter").centred());
    canvas.text([TRUNK, bottom + 60.0], note);
    for (x, heading) in columns.into_iter().zip(["protein", "class", "distance"]) {
        canvas.text([x, TOP - ROW], Text::note(heading));
    }
    for (row, (marker, texts)) in rows.into_iter().enumerate() {
        let y = TOP + ROW * row as f64;
        canvas.markers(&[[LEAVES, y]], marker, Look { outlined: texts[0].bold, ..Look::PLAIN });
        columns.into_iter().zip(texts).for_each(|(x, text)| canvas.text([x, y], text));
    }
    canvas.finish()
}

struct Drawing<'a> {
    canvas: &'a mut Canvas,
    /// The diameter at the left end of the axis.
    scale: f64,
    focus: usize,
    /// The row of the next leaf.
    row: usize,
}

impl Drawing<'_> {
    fn x(&self, diameter: f64) -> f64 {
        LEAVES - (LEAVES - WIDEST) * diameter / self.scale
    }

    /// Draws a set with its stem, which starts at `from` and has the colour of the set around it if
    /// there is one. Returns the stem's height.
    fn branch(&mut self, set: CompactSet, from: f64, around: Option<&str>) -> f64 {
        let x = self.x(set.diameter());
        let y = if set.is_leaf() {
            self.row += 1;
            TOP + ROW * (self.row - 1) as f64
        } else {
            let colour = if set.contains(self.focus) { Marker::of(0).colour } else { INK };
            let joints: Vec<_> =
                set.children().map(|child| [x, self.branch(child, x, Some(colour))]).collect();
            self.canvas.line(&joints, colour, 1.6, false);
            joints.iter().map(|joint| joint[1]).sum::<f64>() / joints.len() as f64
        };
        let (colour, width) = around.map_or(("#bbbbbb", 0.8), |colour| (colour, 1.6));
        self.canvas.line(&[[from, y], [x, y]], colour, width, around.is_none());
        y
    }
}
