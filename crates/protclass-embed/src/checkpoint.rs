//! Reading `config.json` and `model.safetensors`.

use std::path::Path;

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensorError, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize};

use crate::{
    EmbedError,
    kernel::{GROUP, LANES},
};

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";

/// Wider layers could overflow the 32-bit sums. The widest in ESM-2 has 20,480 channels.
const MAX_WIDTH: usize = 65_536;
const VOCABULARY: usize = 33;

/// The settings that affect the result. Fingerprints hash their JSON, so the fields must stay put.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Config {
    pub(crate) hidden_size: usize,
    pub(crate) intermediate_size: usize,
    pub(crate) num_attention_heads: usize,
    pub(crate) num_hidden_layers: usize,
    pub(crate) vocab_size: usize,
    pub(crate) layer_norm_eps: f32,
    pub(crate) token_dropout: bool,
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, EmbedError> {
    std::fs::read(path).map_err(|source| match source.kind() {
        std::io::ErrorKind::NotFound => EmbedError::MissingFile { path: path.into() },
        _ => EmbedError::Io { path: path.into(), source },
    })
}

impl Config {
    pub(crate) fn read(path: &Path) -> Result<Self, EmbedError> {
        Self::parse(&read(path)?)
            .map_err(|reason| EmbedError::NotEsm2 { path: path.into(), reason })
    }

    fn parse(text: &[u8]) -> Result<Self, String> {
        let json: serde_json::Value = serde_json::from_slice(text).map_err(|e| e.to_string())?;
        for (key, expected) in [("model_type", "esm"), ("position_embedding_type", "rotary")] {
            if json[key] != expected {
                return Err(format!("{key} is {}, not \"{expected}\"", json[key]));
            }
        }
        if json["emb_layer_norm_before"] == true {
            return Err("emb_layer_norm_before is set".into());
        }
        let config = Self::deserialize(json).map_err(|error| error.to_string())?;
        let (width, heads) = (config.hidden_size, config.num_attention_heads);
        for size in [width, config.intermediate_size] {
            if !(1..=MAX_WIDTH).contains(&size) || !size.is_multiple_of(LANES) {
                return Err(format!("{size} is not a multiple of {LANES} up to {MAX_WIDTH}"));
            }
        }
        if !width.is_multiple_of(heads) || !config.head_width().is_multiple_of(GROUP) {
            return Err(format!("{width} is not {heads} heads of a multiple of {GROUP} channels"));
        }
        if config.vocab_size != VOCABULARY {
            return Err(format!("it has {} tokens, not {VOCABULARY}", config.vocab_size));
        }
        if config.num_hidden_layers == 0 {
            return Err("it has no layers".into());
        }
        if !(config.layer_norm_eps > 0.0 && config.layer_norm_eps.is_finite()) {
            return Err(format!("layer_norm_eps is {}", config.layer_norm_eps));
        }
        Ok(config)
    }

    pub(crate) fn head_width(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }
}

pub(crate) struct Tensors<'a> {
    path: &'a Path,
    tensors: SafeTensors<'a>,
}

impl<'a> Tensors<'a> {
    pub(crate) fn new(path: &'a Path, bytes: &'a [u8]) -> Result<Self, EmbedError> {
        let tensors = SafeTensors::deserialize(bytes).map_err(|error| {
            let reason = match error {
                SafeTensorError::HeaderTooSmall
                | SafeTensorError::InvalidHeaderLength
                | SafeTensorError::MetadataIncompleteBuffer => {
                    format!("its {} bytes are not the length that its header gives", bytes.len())
                }
                other => other.to_string(),
            };
            EmbedError::Damaged { path: path.into(), reason }
        })?;
        Ok(Self { path, tensors })
    }

    /// A model saved with a task head has its encoder under `esm.`; a bare one does not.
    fn find(&self, name: &str) -> Option<TensorView<'a>> {
        self.tensors.tensor(&format!("esm.{name}")).or_else(|_| self.tensors.tensor(name)).ok()
    }

    pub(crate) fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, EmbedError> {
        let wrong = |reason: String| EmbedError::Tensor {
            path: self.path.into(),
            name: name.into(),
            reason,
        };
        let tensor = self.find(name).ok_or_else(|| wrong("is missing".into()))?;
        if tensor.shape() != shape {
            return Err(wrong(format!(
                "has shape {:?}, but {CONFIG} needs {shape:?}",
                tensor.shape()
            )));
        }
        let data = tensor.data();
        let values = match tensor.dtype() {
            Dtype::F32 => decode(data, f32::from_le_bytes),
            Dtype::F16 => decode(data, |bytes| f16::from_le_bytes(bytes).to_f32()),
            Dtype::BF16 => decode(data, |bytes| bf16::from_le_bytes(bytes).to_f32()),
            other => return Err(wrong(format!("holds {other:?}, not F32, F16 or BF16"))),
        };
        match values.iter().find(|value| !value.is_finite()) {
            Some(value) => Err(wrong(format!("holds {value}"))),
            None => Ok(values),
        }
    }

    /// The rotary frequencies. The published files hold them rounded to half precision, which
    /// shows at distant positions, so those stored come before the formula.
    pub(crate) fn frequencies(&self, head_width: usize) -> Result<Vec<f32>, EmbedError> {
        let half = head_width / 2;
        // Versions of `transformers` name them differently, and every layer has the same.
        match self.tensors.names().into_iter().filter(|name| name.ends_with("inv_freq")).min() {
            Some(name) => self.read(name, &[half]),
            None => Ok((0..half).map(|i| 1e-4_f64.powf(i as f64 / half as f64) as f32).collect()),
        }
    }
}

fn decode<const N: usize>(data: &[u8], value: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    data.as_chunks().0.iter().map(|&bytes| value(bytes)).collect()
}
