//! Drawing on a kuva scene.

use std::fmt::Write;

use kuva::{
    backend::svg::SvgBackend,
    render::{
        axis::add_axes_and_grid,
        layout::{ComputedLayout, Layout},
        render::{PathData, Primitive, Scene, TextAnchor},
    },
};

use crate::style::{Marker, printable, shortened};

/// Pixels from the left and from the top.
pub(super) type Point = [f64; 2];

pub(super) const INK: &str = "#222222";
pub(super) const FAINT: &str = "#777777";
/// The left, right, top and bottom margins of a frame with axes.
pub(super) const MARGINS: [f64; 4] = [76.0, 20.0, 44.0, 56.0];

/// A line of text, which is centred on its point from top to bottom.
#[derive(Clone)]
pub(super) struct Text {
    pub(super) content: String,
    pub(super) size: u32,
    pub(super) bold: bool,
    pub(super) colour: &'static str,
    pub(super) anchor: TextAnchor,
    pub(super) angle: Option<f64>,
}

impl Text {
    pub(super) fn new(content: impl AsRef<str>) -> Self {
        let content = printable(content.as_ref());
        Self { content, size: 12, bold: false, colour: INK, anchor: TextAnchor::Start, angle: None }
    }

    /// An id or a class from a user's file, of any length.
    pub(super) fn name(name: &str) -> Self {
        Self::new(shortened(name, 36))
    }

    pub(super) fn note(content: impl AsRef<str>) -> Self {
        Self { size: 11, colour: FAINT, ..Self::new(content) }
    }

    pub(super) fn centred(self) -> Self {
        Self { anchor: TextAnchor::Middle, ..self }
    }

    /// A little more than its width in Helvetica.
    pub(super) fn width(&self) -> f64 {
        let em = |letter: char| match letter {
            'i' | 'l' | 'j' | 't' | 'f' | 'I' | ' ' | '.' | ',' | ':' | '|' | '/' => 0.32,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.95,
            'A'..='Z' | '&' => 0.74,
            _ if letter.is_ascii() => 0.58,
            _ => 1.0,
        };
        let ems: f64 = self.content.chars().map(em).sum();
        ems * f64::from(self.size) * if self.bold { 1.06 } else { 1.0 }
    }
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a Text>) -> f64 {
    texts.into_iter().map(Text::width).fold(0.0, f64::max)
}

pub(super) struct Canvas(Scene);

impl Canvas {
    pub(super) fn new([width, height]: Point, title: &str, left: f64) -> Self {
        let title = Text { size: 15, bold: true, ..Text::new(title) };
        let mut scene = Scene::new(width.max(left + title.width() + 10.0).ceil(), height.ceil());
        scene.font_family = Some("Helvetica, Arial, sans-serif".into());
        let mut canvas = Self(scene);
        canvas.text([left, 22.0], title);
        canvas
    }

    /// A frame of `size` pixels, its margins included, with ticks and a name for each axis.
    pub(super) fn axes(
        &mut self,
        size: Point,
        ranges: [[f64; 2]; 2],
        names: [&str; 2],
        x_step: Option<f64>,
    ) -> Frame {
        let ([left, right, top, bottom], [[x0, x1], [y0, y1]]) = (MARGINS, ranges);
        let layout = Layout::new((x0, x1), (y0, y1))
            .with_x_axis_min(x0)
            .with_x_axis_max(x1)
            .with_y_axis_min(y0)
            .with_y_axis_max(y1)
            .with_width(size[0])
            .with_height(size[1])
            .with_force_margins(left, right)
            .with_force_margins_y(top, bottom)
            .with_show_grid(false)
            .with_box_axes();
        let layout = x_step.into_iter().fold(layout, Layout::with_x_tick_step);
        let frame = ComputedLayout::from_layout(&layout);
        add_axes_and_grid(&mut self.0, &frame, &layout);
        let [x, y] = names.map(|name| Text { size: 13, ..Text::new(name).centred() });
        self.text([(left + size[0] - right) / 2.0, size[1] - 16.0], x);
        self.text([20.0, (top + size[1] - bottom) / 2.0], Text { angle: Some(-90.0), ..y });
        Frame(frame)
    }

    pub(super) fn text(&mut self, [x, y]: Point, text: Text) {
        self.0.add(Primitive::Text {
            x,
            y: y + 0.35 * f64::from(text.size),
            // kuva reads what is between two dollar signs as mathematics.
            content: text.content.replace('$', "\\$"),
            size: text.size,
            anchor: text.anchor,
            rotate: text.angle,
            bold: text.bold,
            color: Some(text.colour.into()),
        });
    }

    pub(super) fn line(&mut self, points: &[Point], colour: &str, width: f64, dashed: bool) {
        let mut d = String::new();
        for (index, [x, y]) in points.iter().enumerate() {
            let _ = write!(d, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' });
        }
        self.0.add(Primitive::Path(Box::new(PathData {
            d,
            fill: None,
            stroke: colour.into(),
            stroke_width: width,
            opacity: None,
            stroke_dasharray: dashed.then(|| "4 4".into()),
        })));
    }

    pub(super) fn rectangle(&mut self, [x, y]: Point, size: Point, fill: &str, opacity: f64) {
        self.0.add(Primitive::Rect {
            x,
            y,
            width: size[0],
            height: size[1],
            fill: fill.into(),
            stroke: None,
            stroke_width: None,
            opacity: Some(opacity),
        });
    }

    /// Many markers as one path, which keeps the file small.
    pub(super) fn markers(&mut self, points: &[Point], marker: Marker, look: Look) {
        let mut outline = String::from("l");
        for pair in marker.shape.windows(2) {
            let [dx, dy] = [0, 1].map(|side| look.radius * (pair[1][side] - pair[0][side]));
            let _ = write!(outline, " {} {}", tenths(dx), tenths(dy));
        }
        let ([dx, dy], mut d) = (marker.shape[0].map(|x| x * look.radius), String::new());
        for [x, y] in points {
            let _ = write!(d, "M{} {}{outline}z", tenths(x + dx), tenths(y + dy));
        }
        self.0.add(Primitive::Path(Box::new(PathData {
            d,
            fill: Some(marker.colour.into()),
            stroke: if look.outlined { "#000000" } else { "none" }.into(),
            stroke_width: (look.radius / 4.0).min(1.2),
            opacity: Some(look.opacity),
            stroke_dasharray: None,
        })));
    }

    pub(super) fn finish(self) -> String {
        let (width, height) = (self.0.width, self.0.height);
        // Without a view box, a picture is cropped where it should be scaled.
        let opening = format!("<svg viewBox=\"0 0 {width} {height}\"");
        SvgBackend::new().render_scene(&self.0).replacen("<svg", &opening, 1) + "\n"
    }
}

fn tenths(x: f64) -> f64 {
    (x * 10.0).round() / 10.0
}

#[derive(Clone, Copy)]
pub(super) struct Look {
    pub(super) radius: f64,
    pub(super) opacity: f64,
    pub(super) outlined: bool,
}

impl Look {
    pub(super) const PLAIN: Self = Self { radius: 4.5, opacity: 1.0, outlined: false };
    pub(super) const OUTLINED: Self = Self { outlined: true, ..Self::PLAIN };
}

/// Turns values into pixels.
pub(super) struct Frame(ComputedLayout);

impl Frame {
    pub(super) fn at(&self, [x, y]: [f64; 2]) -> Point {
        [self.0.map_x(x), self.0.map_y(y)]
    }
}
