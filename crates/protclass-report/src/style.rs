//! What the plots and the page have in common.

/// Okabe and Ito's colours for colour-blind readers, less the yellow, which is faint on white.
const COLOURS: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555"];

/// Outlines of about the area of a unit circle.
#[rustfmt::skip]
const SHAPES: [&[[f64; 2]]; 5] = [
    &[[1.0, 0.4], [0.4, 1.0], [-0.4, 1.0], [-1.0, 0.4], [-1.0, -0.4], [-0.4, -1.0], [0.4, -1.0], [1.0, -0.4]],
    &[[0.0, -1.4], [1.3, 0.9], [-1.3, 0.9]],
    &[[0.9, 0.9], [-0.9, 0.9], [-0.9, -0.9], [0.9, -0.9]],
    &[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
    &[[0.0, 1.4], [1.3, -0.9], [-1.3, -0.9]],
];

#[rustfmt::skip]
const STAR: &[[f64; 2]] = &[
    [0.0, -1.7], [0.5, -0.5], [1.7, 0.0], [0.5, 0.5], [0.0, 1.7], [-0.5, 0.5], [-1.7, 0.0], [-0.5, -0.5],
];

/// How a class is marked. Seven colours and five shapes tell 35 classes apart.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub(crate) struct Marker {
    pub(crate) colour: &'static str,
    pub(crate) shape: &'static [[f64; 2]],
}

impl Marker {
    /// A protein without a label.
    pub(crate) const NONE: Self = Self { colour: "#b0b0b0", shape: SHAPES[0] };

    /// The marker of the class's signature terms.
    pub(crate) fn starred(self) -> Self {
        Self { shape: STAR, ..self }
    }

    pub(crate) fn of(class: usize) -> Self {
        Self { colour: COLOURS[class % COLOURS.len()], shape: SHAPES[class % SHAPES.len()] }
    }
}

/// A whole percentage that is 100 only for the whole.
pub(crate) fn percent(share: f32) -> f32 {
    (100.0 * share).round().min(if share < 1.0 { 99.0 } else { 100.0 })
}

/// Text from a file, without the characters that steer a terminal or that XML forbids.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// At most `most` characters. The middle goes, since names often differ only at their ends.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let (head, tail) = (&letters[..most - most / 3 - 1], &letters[letters.len() - most / 3..]);
    head.iter().chain(&['…']).chain(tail).collect()
}
