use std::fs;

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{cosine, sequence, toy_folder};
use crate::{
    EmbedError, EmbedParams, Esm, Precision,
    checkpoint::{CONFIG, WEIGHTS},
    write_toy_model,
};

fn with_setting(key: &str, value: Value) -> Result<Esm, EmbedError> {
    let folder = toy_folder(32, 2);
    let path = folder.path().join(CONFIG);
    let mut config: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    config[key] = value;
    fs::write(path, config.to_string()).unwrap();
    Esm::open(folder)
}

/// The toy model with every weight rewritten, and saved as a bare encoder.
fn rewritten<const N: usize>(dtype: Dtype, encode: fn(f32) -> [u8; N]) -> TempDir {
    let folder = toy_folder(32, 2);
    let path = folder.path().join(WEIGHTS);
    let bytes = fs::read(&path).unwrap();
    let tensors = SafeTensors::deserialize(&bytes).unwrap().tensors();
    let convert = |view: &TensorView| -> Vec<u8> {
        view.data().as_chunks().0.iter().flat_map(|&v| encode(f32::from_le_bytes(v))).collect()
    };
    let data: Vec<_> = tensors.iter().map(|(_, view)| convert(view)).collect();
    let views = tensors.iter().zip(&data).map(|((name, view), data)| {
        (name.replace("esm.", ""), TensorView::new(dtype, view.shape().into(), data).unwrap())
    });
    fs::write(path, safetensors::serialize(views, None).unwrap()).unwrap();
    folder
}

#[test]
fn half_precision_weights_load() {
    let residues = |folder| Esm::open(folder).unwrap().residues(&sequence(20));
    let expected = residues(toy_folder(32, 2));
    for folder in [
        rewritten(Dtype::F16, |value| f16::from_f32(value).to_le_bytes()),
        rewritten(Dtype::BF16, |value| bf16::from_f32(value).to_le_bytes()),
    ] {
        assert!(cosine(residues(folder).as_slice(), expected.as_slice()) > 0.999);
    }
}

#[test]
fn extreme_weights_do_not_panic() {
    let embed = |folder: &TempDir, precision| {
        let params = EmbedParams::default().with_precision(precision);
        Esm::open(folder).unwrap().embed(&[sequence(40)], &params, &|_| ()).unwrap()
    };
    let zeros = rewritten(Dtype::F32, |_| [0; 4]);
    let huge = rewritten(Dtype::F32, |value| (value * 1e37).to_le_bytes());
    for precision in [Precision::Quantised, Precision::Full] {
        assert_eq!(embed(&zeros, precision).row(0), [0.0; 96]);
        assert_eq!(embed(&huge, precision).ncols(), 96);
    }
}

#[test]
fn missing_files_are_named() {
    for name in [CONFIG, WEIGHTS] {
        let folder = toy_folder(32, 2);
        fs::remove_file(folder.path().join(name)).unwrap();
        let error = Esm::open(folder).unwrap_err();
        assert!(matches!(error, EmbedError::MissingFile { path } if path.ends_with(name)));
    }
}

#[test]
fn only_folders_and_names_are_sources() {
    let folder = toy_folder(32, 2);
    let file = folder.path().join(WEIGHTS);
    for source in ["", "esm2", "../absent", "a/b/c", "a/b?c", "/absent", file.to_str().unwrap()] {
        assert!(matches!(Esm::open_offline(source), Err(EmbedError::UnknownSource { .. })));
    }
}

#[test]
fn cut_off_weights_are_refused() {
    let folder = toy_folder(32, 2);
    let path = folder.path().join(WEIGHTS);
    let bytes = fs::read(&path).unwrap();
    for kept in [0, 5, 100, bytes.len() / 2, bytes.len() - 1] {
        fs::write(&path, &bytes[..kept]).unwrap();
        assert!(matches!(Esm::open(&folder), Err(EmbedError::Damaged { .. })));
    }
}

#[test]
fn weights_that_do_not_fit_are_refused() {
    for result in [
        with_setting("hidden_size", json!(64)),
        with_setting("num_hidden_layers", json!(u32::MAX)),
        Esm::open(rewritten(Dtype::F32, |_| f32::NAN.to_le_bytes())),
        Esm::open(rewritten(Dtype::I8, |_| [1])),
    ] {
        assert!(matches!(result, Err(EmbedError::Tensor { .. })), "{result:?}");
    }
}

#[test]
fn other_architectures_are_refused() {
    for (key, value) in [
        ("model_type", json!("bert")),
        ("position_embedding_type", json!("absolute")),
        ("emb_layer_norm_before", json!(true)),
        ("hidden_size", json!(0)),
        ("hidden_size", json!("wide")),
        ("intermediate_size", json!(50)),
        ("num_attention_heads", json!(0)),
        ("num_attention_heads", json!(8)),
        ("num_hidden_layers", json!(0)),
        ("vocab_size", json!(5)),
        ("layer_norm_eps", json!(-1)),
    ] {
        assert!(matches!(with_setting(key, value), Err(EmbedError::NotEsm2 { .. })), "{key}");
    }
}

#[test]
fn the_fingerprint_follows_whatever_changes_the_result() {
    let recorded = Esm::open(toy_folder(32, 2)).unwrap().fingerprint();
    with_setting("transformers_version", json!("5")).unwrap().verify(recorded).unwrap();
    let reseeded = tempfile::tempdir().unwrap();
    write_toy_model(&reseeded, 8).unwrap();
    for other in [Esm::open(reseeded), with_setting("num_attention_heads", json!(4))] {
        assert!(matches!(other.unwrap().verify(recorded), Err(EmbedError::OtherWeights { .. })));
    }
}
