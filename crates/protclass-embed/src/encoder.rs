//! The transformer: its weights and one pass through them.

use fearless_simd::Level;
use protclass_math::Table;
use protclass_seq::letter_of;

use crate::{
    EmbedError, MAX_WINDOW, Precision,
    checkpoint::{Config, Tensors},
    kernel::{Finish, LANES, Lanes, Linear, Norm, Rotary, attend},
};

/// The letters of ESM-2's vocabulary, which follow `<cls>`, `<pad>`, `<eos>` and `<unk>`.
const LETTERS: &[u8] = b"LAGVSERTIDPKQNFYMHWCX";
const FIRST_LETTER: usize = 4;
const CLS: usize = 0;
const EOS: usize = 2;

/// The share of tokens that were left unmasked in training, by which embeddings are scaled.
const UNMASKED: f32 = 1.0 - 0.15 * 0.8;

#[derive(Debug)]
struct Layer {
    attention_norm: Norm,
    /// Queries, keys and values.
    project: Linear,
    combine: Linear,
    feed_norm: Norm,
    expand: Linear,
    contract: Linear,
}

#[derive(Debug)]
pub(crate) struct Encoder {
    /// Fixed, because quantised weights are packed for it.
    level: Level,
    pub(crate) width: usize,
    embeddings: Vec<f32>,
    rotary: Rotary,
    layers: Vec<Layer>,
    final_norm: Norm,
}

impl Encoder {
    pub(crate) fn new(
        config: &Config,
        tensors: &Tensors,
        level: Level,
    ) -> Result<Self, EmbedError> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let norm = |name: &str| -> Result<Norm, EmbedError> {
            Ok(Norm {
                gain: tensors.read(&format!("encoder.{name}.weight"), &[width])?,
                bias: tensors.read(&format!("encoder.{name}.bias"), &[width])?,
                epsilon: config.layer_norm_eps,
            })
        };
        let layer = |index: usize| -> Result<Layer, EmbedError> {
            let linear = |names: &[&str], outputs, inputs| -> Result<Linear, EmbedError> {
                let (mut weights, mut bias) = (Vec::new(), Vec::new());
                for name in names {
                    let name = format!("encoder.layer.{index}.{name}");
                    weights.extend(tensors.read(&format!("{name}.weight"), &[outputs, inputs])?);
                    bias.extend(tensors.read(&format!("{name}.bias"), &[outputs])?);
                }
                Ok(Linear::new(&weights, bias))
            };
            let projections =
                ["attention.self.query", "attention.self.key", "attention.self.value"];
            Ok(Layer {
                attention_norm: norm(&format!("layer.{index}.attention.LayerNorm"))?,
                project: linear(&projections, width, width)?,
                combine: linear(&["attention.output.dense"], width, width)?,
                feed_norm: norm(&format!("layer.{index}.LayerNorm"))?,
                expand: linear(&["intermediate.dense"], inner, width)?,
                contract: linear(&["output.dense"], width, inner)?,
            })
        };

        let mut embeddings =
            tensors.read("embeddings.word_embeddings.weight", &[config.vocab_size, width])?;
        if config.token_dropout {
            embeddings.iter_mut().for_each(|value| *value *= UNMASKED);
        }
        Ok(Self {
            level,
            width,
            embeddings,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_, _>>()?,
            rotary: Rotary::new(&tensors.frequencies(config.head_width())?, MAX_WINDOW + 2),
            final_norm: norm("emb_layer_norm_after")?,
        })
    }

    pub(crate) fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The state after each of the `wanted` layers, which count back from the last, with a row for
    /// `<cls>`, each of at most [`MAX_WINDOW`] residues, and `<eos>`.
    pub(crate) fn run(
        &self,
        codes: &[u8],
        precision: Precision,
        wanted: &[usize],
    ) -> Vec<Table<f32>> {
        let (level, width, tokens) = (self.level, self.width, codes.len() + 2);
        let mut state = self.look_up(codes);
        let mut projections = vec![Lanes::default(); 3 * state.len()];
        let mut normed = vec![Lanes::default(); width];
        let mut inner = Vec::new();
        let mut found = vec![Table::default(); wanted.len()];

        let skipped = wanted.iter().copied().min().unwrap_or(0);
        for (layer, back) in self.layers.iter().zip((skipped..self.layers.len()).rev()) {
            for (state, out) in state.chunks(width).zip(projections.chunks_mut(3 * width)) {
                layer.attention_norm.apply(level, state, &mut normed);
                layer.project.apply(level, precision, &mut normed, Finish::Store, out);
            }
            attend(level, precision, &self.rotary, tokens, &mut projections);
            inner.resize(layer.expand.outputs(), Lanes::default());
            for (state, heads) in state.chunks_mut(width).zip(projections.chunks_mut(3 * width)) {
                layer.combine.apply(level, precision, &mut heads[..width], Finish::Add, state);
                layer.feed_norm.apply(level, state, &mut normed);
                layer.expand.apply(level, precision, &mut normed, Finish::StoreGelu, &mut inner);
                layer.contract.apply(level, precision, &mut inner, Finish::Add, state);
                if back == 0 {
                    self.final_norm.apply(level, state, &mut normed);
                    state.copy_from_slice(&normed);
                }
            }
            for (found, _) in found.iter_mut().zip(wanted).filter(|(_, layer)| **layer == back) {
                *found = Table::from_fn(tokens, width, |token, channel| {
                    state[token / LANES * width + channel].get(token % LANES)
                });
            }
        }
        found
    }

    /// The tokens' embeddings, block after block. Spare lanes repeat `<eos>`, and nothing attends
    /// to them.
    fn look_up(&self, codes: &[u8]) -> Vec<Lanes> {
        let letters = codes.iter().map(|&code| {
            FIRST_LETTER + LETTERS.iter().take_while(|&&letter| letter != letter_of(code)).count()
        });
        let mut tokens: Vec<usize> = [CLS].into_iter().chain(letters).collect();
        tokens.resize((codes.len() + 2).next_multiple_of(LANES), EOS);
        let mut state = Vec::with_capacity(tokens.len() / LANES * self.width);
        for block in tokens.chunks(LANES) {
            state.extend((0..self.width).map(|channel| {
                Lanes::from_fn(|lane| self.embeddings[block[lane] * self.width + channel])
            }));
        }
        state
    }
}
