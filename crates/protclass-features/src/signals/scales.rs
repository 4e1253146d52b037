//! What each residue contributes to a property, and sums of it over stretches of a sequence.

use std::ops::Range;

use protclass_seq::code_of;

/// One value for each residue code, kept in hundredths so that sums are exact and quick. The table
/// is padded to a power of two, which spares look-ups their bounds check.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale([i32; 32]);

const fn to_hundredths(value: f32) -> i32 {
    (value * 100.0).round() as i32
}

fn from_hundredths(hundredths: i32) -> f32 {
    hundredths as f32 / 100.0
}

impl Scale {
    /// Gives each group of letters its value, and every other residue `rest`.
    pub(super) const fn new(groups: &[(&str, f32)], rest: f32) -> Self {
        let mut values = [to_hundredths(rest); 32];
        let mut group = 0;
        while group < groups.len() {
            let (letters, mut letter) = (groups[group].0.as_bytes(), 0);
            while letter < letters.len() {
                values[code_of(letters[letter]) as usize] = to_hundredths(groups[group].1);
                letter += 1;
            }
            group += 1;
        }
        Self(values)
    }

    /// One for each of `letters` and zero for the rest, so that sums are counts.
    pub(super) const fn any_of(letters: &str) -> Self {
        Self::new(&[(letters, 1.0)], 0.0)
    }

    fn hundredths(&self, code: u8) -> i32 {
        self.0[usize::from(code) % 32]
    }

    pub(super) fn of(&self, code: u8) -> f32 {
        from_hundredths(self.hundredths(code))
    }

    pub(super) fn sum(&self, codes: &[u8]) -> f32 {
        from_hundredths(codes.iter().map(|&code| self.hundredths(code)).sum())
    }

    pub(super) fn mean(&self, codes: &[u8]) -> f32 {
        self.sum(codes) / codes.len().max(1) as f32
    }

    pub(super) fn sums(&self, codes: &[u8]) -> Sums {
        let (mut totals, mut total) = (vec![0; codes.len() + 1], 0);
        for (slot, &code) in totals[1..].iter_mut().zip(codes) {
            total += self.hundredths(code);
            *slot = total;
        }
        Sums(totals)
    }

    /// The highest mean over `width` consecutive residues.
    pub(super) fn peak(&self, codes: &[u8], width: usize) -> f32 {
        self.sums(codes).peak(width)
    }
}

/// Running totals of a scale, which give the sum over any stretch in constant time. Scales that are
/// summed stay within ±5, so the longest sequence cannot overflow them.
#[derive(Debug)]
pub(super) struct Sums(Vec<i32>);

impl Sums {
    pub(super) fn over(&self, range: Range<usize>) -> f32 {
        from_hundredths(self.0[range.end] - self.0[range.start])
    }

    /// The sum of each window of `width` residues, from the one at `offset` on.
    pub(super) fn windows(&self, offset: usize, width: usize) -> impl Iterator<Item = f32> {
        self.differences(offset, width).map(from_hundredths)
    }

    fn differences(&self, offset: usize, width: usize) -> impl ExactSizeIterator<Item = i32> {
        let from = |start: usize| &self.0[start.min(self.0.len())..];
        from(offset).iter().zip(from(offset + width)).map(|(start, end)| end - start)
    }

    /// The highest mean of a window, or the mean of a sequence shorter than one.
    pub(super) fn peak(&self, width: usize) -> f32 {
        let width = width.min(self.0.len() - 1);
        from_hundredths(self.differences(0, width).fold(i32::MIN, i32::max)) / width.max(1) as f32
    }

    /// The share of windows whose mean exceeds `threshold`.
    pub(super) fn share_above(&self, width: usize, threshold: f32) -> f32 {
        let width = width.min(self.0.len() - 1);
        let (sums, least) = (self.differences(0, width), to_hundredths(threshold * width as f32));
        let count = sums.len() as f32;
        sums.filter(|&sum| sum > least).count() as f32 / count
    }
}

/// The greatest of `values` and `floor`.
pub(super) fn highest(values: impl Iterator<Item = f32>, floor: f32) -> f32 {
    values.fold(floor, |best, value| if value > best { value } else { best })
}

/// The score of a motif, one scale a position, laid over the start of `codes`.
pub(super) fn motif_score(motif: &[Scale], codes: &[u8]) -> f32 {
    from_hundredths(motif.iter().zip(codes).map(|(scale, &code)| scale.hundredths(code)).sum())
}

/// The score of a motif wherever it fits.
pub(super) fn motif_scores<const N: usize>(
    motif: &[Scale; N],
    codes: &[u8],
) -> impl Iterator<Item = f32> {
    codes.array_windows::<N>().map(|window| motif_score(motif, window))
}

/// The part of `range` that the sequence has.
pub(super) fn part(codes: &[u8], range: Range<usize>) -> &[u8] {
    &codes[range.start.min(codes.len())..range.end.min(codes.len())]
}

/// The last `count` residues, or all of them if there are fewer.
pub(super) fn tail(codes: &[u8], count: usize) -> &[u8] {
    &codes[codes.len().saturating_sub(count)..]
}

/// Rises from 0 to 1 as `score` passes `midpoint`, over a few times `width`.
pub(super) fn gate(score: f32, midpoint: f32, width: f32) -> f32 {
    1.0 / (1.0 + ((midpoint - score) / width).min(50.0).exp())
}

pub(super) const ANY: Scale = Scale::new(&[], 0.0);
pub(super) const BASIC: Scale = Scale::any_of("KR");
pub(super) const ACIDIC: Scale = Scale::any_of("DE");
pub(super) const CHARGE: Scale = Scale::new(&[("KR", 1.0), ("DE", -1.0)], 0.0);

/// Kyte and Doolittle's hydropathy.
#[rustfmt::skip]
pub(super) const HYDROPATHY: Scale = Scale::new(
    &[("I", 4.5), ("V", 4.2), ("L", 3.8), ("F", 2.8), ("C", 2.5), ("M", 1.9), ("A", 1.8), ("G", -0.4),
      ("T", -0.7), ("S", -0.8), ("W", -0.9), ("Y", -1.3), ("P", -1.6), ("H", -3.2), ("DENQ", -3.5),
      ("K", -3.9), ("R", -4.5)],
    0.0,
);

/// Preference for a lipid over water. Unlike hydropathy, it counts the aromatic residues as oily.
#[rustfmt::skip]
pub(super) const OILINESS: Scale = Scale::new(
    &[("FILW", 1.3), ("CMV", 0.9), ("Y", 0.6), ("A", 0.0), ("PT", -0.1), ("GHS", -0.4), ("NQ", -0.8), ("DEKR", -1.2)],
    0.0,
);
