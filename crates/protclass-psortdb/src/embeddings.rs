//! The references' embeddings, shipped so that nobody has to wait for them.
//!
//! The file is compressed with xz. It has the hash of the weights and settings as 64 hexadecimal
//! digits, each column's mean and step as little-endian `f32`, and then a signed byte for each
//! value: its distance from the mean in steps, row after row in the order of the references.

use std::{collections::HashMap, io::Read, sync::Arc};

use protclass_io::CacheKey;
use protclass_model::{Context, Embedder, EmbeddingSource, ModelError, Table};
use protclass_seq::Sequence;

use crate::references;

static PACKED: &[u8] = include_bytes!("../data/embeddings.bin.xz");

/// Steps in a standard deviation. Rounding to them adds 0.5% to the variance.
const STEPS: f32 = 4.0;

fn tag(source: &EmbeddingSource) -> String {
    CacheKey::new(&[&source.fingerprint, &source.settings]).to_string()
}

/// The content of `data/embeddings.bin.xz` before compression.
#[doc(hidden)]
pub fn pack_embeddings(embedder: &dyn Embedder) -> Result<Vec<u8>, ModelError> {
    let proteins = references::all()?;
    let table = embedder.embed(&proteins.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &|_| ())?;
    let view = table.view();
    let scales: Vec<[f32; 2]> = view
        .column_iter()
        .map(|column| [column.mean(), column.variance().sqrt() / STEPS])
        .collect();
    let mut packed = tag(embedder.source()).into_bytes();
    packed.extend(scales.iter().flatten().flat_map(|value| value.to_le_bytes()));
    for row in table.rows() {
        packed.extend(
            row.iter()
                .zip(&scales)
                .map(|(value, [mean, step])| ((value - mean) / step).round() as i8 as u8),
        );
    }
    Ok(packed)
}

/// The context, with the shipped embeddings in front of its embedder if they are what it would give.
pub(crate) fn with_shipped(context: &Context) -> Result<Context, ModelError> {
    let Some(live) = context.embedder().cloned() else { return Ok(context.clone()) };
    let mut bytes = Vec::new();
    niffler::get_reader(Box::new(PACKED))
        .map_err(std::io::Error::other)?
        .0
        .read_to_end(&mut bytes)?;
    let Some(body) = bytes.strip_prefix(tag(live.source()).as_bytes()) else {
        return Ok(context.clone());
    };
    let (proteins, width) = (references::all()?, live.source().width());
    let (scales, steps) = body.split_at(8 * width);
    let scales: Vec<f32> =
        scales.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let value = |row: usize, column: usize| {
        scales[2 * column] + scales[2 * column + 1] * f32::from(steps[row * width + column] as i8)
    };
    let table = Table::from_fn(proteins.len(), width, value);
    let rows = proteins.into_iter().map(|protein| protein.sequence).zip(0..).collect();
    Ok(context.clone().with_embedder(Shipped { live, table, rows }))
}

struct Shipped {
    live: Arc<dyn Embedder>,
    table: Table<f32>,
    rows: HashMap<Sequence, usize>,
}

impl Embedder for Shipped {
    fn source(&self) -> &EmbeddingSource {
        self.live.source()
    }

    fn embed(
        &self,
        sequences: &[&Sequence],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>, ModelError> {
        let rows: Option<Vec<usize>> =
            sequences.iter().map(|&sequence| self.rows.get(sequence).copied()).collect();
        let Some(rows) = rows else { return self.live.embed(sequences, progress) };
        progress(rows.len());
        Ok(self.table.select(&rows))
    }
}
