use std::{fmt, path::Path, sync::Arc};

use fearless_simd::Level;
use protclass_math::{Table, simd_level};
use protclass_seq::Sequence;
use rayon::prelude::*;

use crate::{
    EmbedError, EmbedParams, Fingerprint, MAX_WINDOW, Part, Precision,
    checkpoint::{self, CONFIG, Config, Tensors, WEIGHTS},
    encoder::Encoder,
    hub,
};

/// The residues of context on each side of the rows taken from a window of a long protein.
const MARGIN: usize = 128;

/// An ESM-2 model. Clones share its weights.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # protclass_embed::write_toy_model(&folder, 1)?;
/// let esm = protclass_embed::Esm::open(&folder)?;
/// let residues = esm.residues(&"MKKTAIAIAV".parse()?);
/// assert_eq!((residues.nrows(), residues.ncols()), (10, esm.width()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Esm {
    encoder: Arc<Encoder>,
    fingerprint: Fingerprint,
}

impl Esm {
    /// Opens a folder that holds `config.json` and `model.safetensors`, or else the Hugging Face
    /// model of that name, such as [`ESM2_8M`](crate::ESM2_8M).
    ///
    /// A named model is downloaded once into the cache that the Python clients use, and after that
    /// the network is not touched. `HF_HOME`, `HF_HUB_CACHE`, `HF_ENDPOINT` and `HF_HUB_OFFLINE`
    /// mean what they do there. No token is sent.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, EmbedError> {
        Self::open_with_progress(source, &|_, _| ())
    }

    /// Like [`open`](Self::open). While the weights download, `progress` is given the bytes so far
    /// and the total, if the server tells it.
    pub fn open_with_progress(
        source: impl AsRef<Path>,
        progress: &(dyn Fn(u64, Option<u64>) + Sync),
    ) -> Result<Self, EmbedError> {
        Self::load(&hub::locate(source.as_ref(), Some(progress))?, simd_level())
    }

    /// Like [`open`](Self::open), but a name that is not in the cache is
    /// [`EmbedError::NotCached`].
    pub fn open_offline(source: impl AsRef<Path>) -> Result<Self, EmbedError> {
        Self::load(&hub::locate(source.as_ref(), None)?, simd_level())
    }

    pub(crate) fn load(folder: &Path, level: Level) -> Result<Self, EmbedError> {
        let config = Config::read(&folder.join(CONFIG))?;
        let path = folder.join(WEIGHTS);
        let bytes = checkpoint::read(&path)?;
        let encoder = Encoder::new(&config, &Tensors::new(&path, &bytes)?, level)?;
        Ok(Self { encoder: Arc::new(encoder), fingerprint: Fingerprint::new(&config, &bytes) })
    }

    /// What to record in order to know these weights again.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// Checks that these are the weights that were recorded.
    pub fn verify(&self, expected: Fingerprint) -> Result<(), EmbedError> {
        let found = self.fingerprint;
        if found == expected { Ok(()) } else { Err(EmbedError::OtherWeights { expected, found }) }
    }

    /// The length of a residue's vector.
    pub fn width(&self) -> usize {
        self.encoder.width
    }

    /// The number of transformer layers.
    pub fn layer_count(&self) -> usize {
        self.encoder.layer_count()
    }

    /// The last layer's vector for each residue, in full precision.
    ///
    /// A protein of over [`MAX_WINDOW`] residues is read in overlapping windows, so time and memory
    /// grow linearly from there.
    pub fn residues(&self, sequence: &Sequence) -> Table<f32> {
        self.residues_with(sequence, Precision::Full)
    }

    /// Like [`residues`](Self::residues), in the given precision.
    pub fn residues_with(&self, sequence: &Sequence, precision: Precision) -> Table<f32> {
        let (codes, width) = (sequence.codes(), self.width());
        let window = codes.len().min(MAX_WINDOW);
        let stride = if codes.len() > window { window - 2 * MARGIN } else { MAX_WINDOW };
        let mut residues = Table::zeros(codes.len(), width);
        let stretches = residues.as_mut_slice().par_chunks_mut(stride * width);
        stretches.enumerate().for_each(|(stretch, out)| {
            let start = (stretch * stride).saturating_sub(MARGIN).min(codes.len() - window);
            let tokens = self.encoder.run(&codes[start..start + window], precision, &[0]);
            let first_row = 1 + stretch * stride - start;
            out.copy_from_slice(&tokens[0].as_slice()[first_row * width..][..out.len()]);
        });
        residues
    }

    /// Which columns of [`embed`](Self::embed) hold what: layer after layer and, within one,
    /// pooling after pooling, each [`width`](Self::width) wide.
    pub fn parts(&self, params: &EmbedParams) -> Result<Vec<Part>, EmbedError> {
        params.check(self.layer_count())?;
        let mut parts = Vec::new();
        for &layer in &params.layers {
            for &pooling in &params.poolings {
                let start = parts.len() * self.width();
                parts.push(Part { layer, pooling, columns: start..start + self.width() });
            }
        }
        Ok(parts)
    }

    /// A row of pooled vectors for each protein, in parallel. A row's bits don't depend on the
    /// other proteins or the thread count. `progress` is given the number of proteins just done.
    pub fn embed(
        &self,
        proteins: &[impl AsRef<Sequence>],
        params: &EmbedParams,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>, EmbedError> {
        self.embed_all(&proteins.iter().map(AsRef::as_ref).collect::<Vec<_>>(), params, progress)
    }

    fn embed_all(
        &self,
        sequences: &[&Sequence],
        params: &EmbedParams,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Table<f32>, EmbedError> {
        let columns = self.parts(params)?.len() * self.width();
        let mut table = Table::zeros(sequences.len(), columns);
        let rows = table.as_mut_slice().par_chunks_mut(columns).zip(sequences);
        rows.with_max_len(1).for_each(|(row, sequence)| {
            let codes = params.keep_ends(sequence.codes());
            let mut parts = row.chunks_mut(self.width());
            for tokens in self.encoder.run(&codes, params.precision, &params.layers) {
                for (pooling, out) in params.poolings.iter().zip(&mut parts) {
                    pooling.apply(&tokens, out);
                }
            }
            progress(1);
        });
        Ok(table)
    }
}

impl fmt::Debug for Esm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Esm")
            .field("width", &self.width())
            .field("layer_count", &self.layer_count())
            .field("fingerprint", &self.fingerprint)
            .finish_non_exhaustive()
    }
}
