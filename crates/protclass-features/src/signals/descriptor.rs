//! The sets of columns on offer, and their computation for one sequence or many.

use std::{fmt::Display, sync::LazyLock};

use protclass_math::Table;
use protclass_seq::{RESIDUE_COUNT, Sequence};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Column,
    composition::{self, REGIONS, residue_names},
    export::Export,
    membrane, organelles,
    properties::{self, C_KNOTS, LAGS, MATURE_KNOTS, N_KNOTS, PROPERTIES},
    texture,
};

/// A fixed set of named columns that describes one aspect of a protein.
///
/// The *mature chain* is what follows a likely signal peptide, or the whole sequence if it has none.
///
/// ```
/// use protclass_features::signals::Descriptor;
/// use protclass_seq::Sequence;
///
/// let sequences: [Sequence; 2] = ["AAAA".parse()?, "ACDE".parse()?];
/// let table = Descriptor::Composition.table(&sequences);
/// assert_eq!(Descriptor::Composition.names()[0], "A");
/// assert_eq!((table.row(0)[0], table.row(1)[0]), (1.0, 0.5));
/// # Ok::<(), protclass_seq::SequenceError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Descriptor {
    /// Scores of signal peptides, lipoboxes, twin arginines, membrane helices and strands, anchors,
    /// organelle signals and disorder. Their units differ, so standardise them before use.
    Sorting,
    /// The square roots of residue frequencies in the mature chain.
    Composition,
    /// The square roots of dipeptide frequencies in the mature chain.
    Dipeptides,
    /// The square roots of residue frequencies in the first 20 residues, the next 40, the last 30,
    /// and (doubled) all but the first 30.
    Regions,
    /// Covariances of eight physical properties between residues 1 to 10 apart in the mature chain.
    /// They show the rhythms of helices, strands and repeats, whatever the composition.
    Correlations,
    /// The same properties averaged in overlapping stretches from the start of the sequence, and
    /// from the start of the mature chain. Small shifts change them little.
    NTerminus,
    /// The same from the end of the sequence backwards.
    CTerminus,
}

static SORTING_NAMES: LazyLock<Vec<&str>> =
    LazyLock::new(|| sorting(&[], &Export::find(&[])).map(|(name, _)| name).collect());

fn sorting(codes: &[u8], export: &Export) -> impl Iterator<Item = Column> {
    let mature = export.mature_start();
    (export.columns(codes).into_iter())
        .chain(membrane::helix_columns(codes, mature))
        .chain(membrane::strand_columns(&codes[mature..]))
        .chain(membrane::anchor_columns(codes))
        .chain(organelles::columns(codes))
        .chain(texture::columns(&codes[mature..]))
}

/// Every name of `outer` joined to every name of `inner`.
fn crossed(
    outer: impl IntoIterator<Item: Display>,
    joint: &str,
    inner: impl IntoIterator<Item: Display> + Clone,
) -> Vec<String> {
    let with_inner = |a| inner.clone().into_iter().map(move |b| format!("{a}{joint}{b}"));
    outer.into_iter().flat_map(with_inner).collect()
}

impl Descriptor {
    /// Every descriptor.
    pub const ALL: &[Self] = &[
        Self::Sorting,
        Self::Composition,
        Self::Dipeptides,
        Self::Regions,
        Self::Correlations,
        Self::NTerminus,
        Self::CTerminus,
    ];

    /// The number of columns.
    pub fn width(self) -> usize {
        match self {
            Self::Sorting => SORTING_NAMES.len(),
            Self::Composition => RESIDUE_COUNT,
            Self::Dipeptides => RESIDUE_COUNT * RESIDUE_COUNT,
            Self::Regions => REGIONS.len() * RESIDUE_COUNT,
            Self::Correlations => PROPERTIES.len() * LAGS * PROPERTIES.len(),
            Self::NTerminus => (N_KNOTS.len() + MATURE_KNOTS.len()) * PROPERTIES.len(),
            Self::CTerminus => C_KNOTS.len() * PROPERTIES.len(),
        }
    }

    /// The name of each column.
    pub fn names(self) -> Vec<String> {
        let along = |end, knots: &[usize]| crossed(crossed([end], "_", knots), "_", PROPERTIES);
        match self {
            Self::Sorting => SORTING_NAMES.iter().map(ToString::to_string).collect(),
            Self::Composition => residue_names().collect(),
            Self::Dipeptides => crossed(residue_names(), "", residue_names()),
            Self::Regions => crossed(REGIONS, "_", residue_names()),
            Self::Correlations => crossed(crossed(PROPERTIES, "_", 1..=LAGS), "_", PROPERTIES),
            Self::NTerminus => [along("start", &N_KNOTS), along("mature", &MATURE_KNOTS)].concat(),
            Self::CTerminus => along("end", &C_KNOTS),
        }
    }

    /// The values of one sequence, in the order of [`names`](Self::names).
    pub fn describe(self, sequence: &Sequence) -> Vec<f32> {
        let mut values = vec![0.0; self.width()];
        self.fill(sequence.codes(), &Export::find(sequence.codes()), &mut values);
        values
    }

    /// One row for each sequence, computed in parallel.
    pub fn table(self, sequences: &[impl AsRef<Sequence>]) -> Table<f32> {
        Self::tables(&[self], sequences).swap_remove(0)
    }

    /// One table for each of `descriptors`. This is faster than making them one by one, since the
    /// signal peptide is looked for only once.
    pub fn tables(descriptors: &[Self], sequences: &[impl AsRef<Sequence>]) -> Vec<Table<f32>> {
        let codes: Vec<&[u8]> =
            sequences.iter().map(|sequence| sequence.as_ref().codes()).collect();
        Self::tables_of_codes(descriptors, &codes)
    }

    fn tables_of_codes(descriptors: &[Self], codes: &[&[u8]]) -> Vec<Table<f32>> {
        let exports: Vec<Export> = codes.par_iter().map(|codes| Export::find(codes)).collect();
        let table_of = |descriptor: &Self| {
            let mut table = Table::zeros(codes.len(), descriptor.width());
            let rows = table.as_mut_slice().par_chunks_exact_mut(descriptor.width());
            rows.enumerate().for_each(|(row, out)| descriptor.fill(codes[row], &exports[row], out));
            table
        };
        descriptors.iter().map(table_of).collect()
    }

    /// `out` must hold zeros.
    fn fill(self, codes: &[u8], export: &Export, out: &mut [f32]) {
        let mature = &codes[export.mature_start()..];
        match self {
            Self::Sorting => {
                sorting(codes, export)
                    .enumerate()
                    .for_each(|(column, (_, value))| out[column] = value);
            }
            Self::Composition => composition::residues(mature, 1.0, out),
            Self::Dipeptides => composition::dipeptides(mature, out),
            Self::Regions => composition::regions(codes, out),
            Self::Correlations => properties::correlations(mature, out),
            Self::NTerminus => {
                let (start, rest) = out.split_at_mut(N_KNOTS.len() * PROPERTIES.len());
                properties::along(codes.iter(), &N_KNOTS, 1.0, start);
                properties::along(mature.iter(), &MATURE_KNOTS, 0.7, rest);
            }
            Self::CTerminus => properties::along(codes.iter().rev(), &C_KNOTS, 1.0, out),
        }
    }
}
