use std::{fs, io, path::Path};

use safetensors::{Dtype, tensor::TensorView};

use crate::{
    EmbedError,
    checkpoint::{CONFIG, Config, WEIGHTS},
    hub::io_error,
};

/// Writes a tiny ESM-2 model (two layers, 32 channels) with random weights into `folder`, for tests
/// that must not download anything. It knows nothing about proteins.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// protclass_embed::write_toy_model(&folder, 1)?;
/// assert_eq!(protclass_embed::Esm::open(&folder)?.width(), 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_toy_model(folder: impl AsRef<Path>, seed: u64) -> Result<(), EmbedError> {
    let folder = folder.as_ref();
    write(folder, &config(32, 2), seed).map_err(io_error(folder))
}

pub(crate) fn config(width: usize, heads: usize) -> Config {
    Config {
        hidden_size: width,
        intermediate_size: 2 * width,
        num_attention_heads: heads,
        num_hidden_layers: 2,
        vocab_size: 33,
        layer_norm_eps: 1e-5,
        token_dropout: true,
    }
}

pub(crate) fn write(folder: &Path, config: &Config, seed: u64) -> io::Result<()> {
    let (width, inner) = (config.hidden_size, config.intermediate_size);
    let mut random = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let mut tensors = Vec::new();
    let mut add = |name: String, shape: Vec<usize>, centre: f32, spread: f32| {
        let mut draws = vec![0; shape.iter().product()];
        random.fill(&mut draws);
        let values = draws.iter().map(|&draw| centre + spread * (f32::from(draw) / 127.5 - 1.0));
        tensors.push((name, shape, values.flat_map(f32::to_le_bytes).collect::<Vec<u8>>()));
    };

    add("embeddings.word_embeddings.weight".into(), vec![config.vocab_size, width], 0.0, 1.0);
    let mut norms = vec!["encoder.emb_layer_norm_after".to_string()];
    for layer in (0..config.num_hidden_layers).map(|index| format!("encoder.layer.{index}")) {
        norms.extend([format!("{layer}.attention.LayerNorm"), format!("{layer}.LayerNorm")]);
        for (name, outputs, inputs) in [
            ("attention.self.query", width, width),
            ("attention.self.key", width, width),
            ("attention.self.value", width, width),
            ("attention.output.dense", width, width),
            ("intermediate.dense", inner, width),
            ("output.dense", width, inner),
        ] {
            let spread = 2.5 / (inputs as f32).sqrt();
            add(format!("{layer}.{name}.weight"), vec![outputs, inputs], 0.0, spread);
            add(format!("{layer}.{name}.bias"), vec![outputs], 0.0, 0.2);
        }
    }
    for norm in norms {
        add(format!("{norm}.weight"), vec![width], 1.0, 0.3);
        add(format!("{norm}.bias"), vec![width], 0.0, 0.2);
    }

    let views = tensors.iter().map(|(name, shape, bytes)| {
        Ok((format!("esm.{name}"), TensorView::new(Dtype::F32, shape.clone(), bytes)?))
    });
    let views: Result<Vec<_>, _> = views.collect();
    let weights = views.and_then(|views| safetensors::serialize(views, None));
    let mut json = serde_json::to_value(config)?;
    json["model_type"] = "esm".into();
    json["position_embedding_type"] = "rotary".into();
    fs::create_dir_all(folder)?;
    fs::write(folder.join(CONFIG), json.to_string())?;
    fs::write(folder.join(WEIGHTS), weights.map_err(io::Error::other)?)
}
