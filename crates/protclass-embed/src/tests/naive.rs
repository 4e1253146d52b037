//! ESM-2 written straight from its definition, in double precision.

use std::path::Path;

use protclass_seq::Sequence;

use crate::checkpoint::{CONFIG, Config, Tensors, WEIGHTS};

type Rows = Vec<Vec<f64>>;

const VOCABULARY: &str = "<cls> <pad> <eos> <unk> L A G V S E R T I D P K Q N F Y M H W C X";

/// Every token's state after each layer, last layer first.
pub(super) fn layers(folder: &Path, sequence: &Sequence) -> Vec<Vec<Vec<f32>>> {
    let config = Config::read(&folder.join(CONFIG)).unwrap();
    let bytes = std::fs::read(folder.join(WEIGHTS)).unwrap();
    let tensors = Tensors::new(folder, &bytes).unwrap();
    let (width, inner) = (config.hidden_size, config.intermediate_size);
    let read = |name: &str, shape: &[usize]| -> Vec<f64> {
        tensors.read(name, shape).unwrap().into_iter().map(f64::from).collect()
    };
    let linear = |name: &str, rows: &Rows, outputs: usize| -> Rows {
        let weights = read(&format!("{name}.weight"), &[outputs, rows[0].len()]);
        let bias = read(&format!("{name}.bias"), &[outputs]);
        let apply = |row: &Vec<f64>| {
            weights.chunks(row.len()).zip(&bias).map(|(w, b)| dot(w, row) + b).collect()
        };
        rows.iter().map(apply).collect()
    };
    let norm = |name: &str, rows: &Rows| -> Rows {
        let [gain, bias] = ["weight", "bias"].map(|part| read(&format!("{name}.{part}"), &[width]));
        let apply = |row: &Vec<f64>| {
            let mean = row.iter().sum::<f64>() / width as f64;
            let deviation = (dot(row, row) / width as f64 - mean * mean + 1e-5).sqrt();
            (0..width).map(|i| (row[i] - mean) / deviation * gain[i] + bias[i]).collect()
        };
        rows.iter().map(apply).collect()
    };

    let embeddings = read("embeddings.word_embeddings.weight", &[33, width]);
    let letters: String = sequence.to_string().chars().flat_map(|letter| [letter, ' ']).collect();
    let look_up = |token| {
        let index = VOCABULARY.split(' ').position(|known| known == token).unwrap();
        embeddings[index * width..][..width].iter().map(|value| value * 0.88).collect()
    };
    let mut state: Rows = format!("<cls> {letters}<eos>").split(' ').map(look_up).collect();
    let mut layers = Vec::new();
    for layer in (0..config.num_hidden_layers).map(|index| format!("encoder.layer.{index}")) {
        let normed = norm(&format!("{layer}.attention.LayerNorm"), &state);
        let [queries, keys, values] = ["query", "key", "value"]
            .map(|name| linear(&format!("{layer}.attention.self.{name}"), &normed, width));
        let heads = attention(queries, keys, &values, config.head_width());
        add(&mut state, &linear(&format!("{layer}.attention.output.dense"), &heads, width));
        let normed = norm(&format!("{layer}.LayerNorm"), &state);
        let mut expanded = linear(&format!("{layer}.intermediate.dense"), &normed, inner);
        expanded.iter_mut().flatten().for_each(|x| *x *= normal_distribution(*x));
        add(&mut state, &linear(&format!("{layer}.output.dense"), &expanded, width));
        layers.insert(0, state.clone());
    }
    layers[0] = norm("encoder.emb_layer_norm_after", &state);
    let narrow = |row: &Vec<f64>| row.iter().map(|&value| value as f32).collect();
    layers.iter().map(|rows| rows.iter().map(narrow).collect()).collect()
}

fn attention(mut queries: Rows, mut keys: Rows, values: &Rows, size: usize) -> Rows {
    for (position, row) in queries.iter_mut().enumerate().chain(keys.iter_mut().enumerate()) {
        for head in row.chunks_mut(size) {
            for i in 0..size / 2 {
                let angle = position as f64 / 1e4_f64.powf(2.0 * i as f64 / size as f64);
                let (x, y) = (head[i], head[i + size / 2]);
                head[i] = x * angle.cos() - y * angle.sin();
                head[i + size / 2] = y * angle.cos() + x * angle.sin();
            }
        }
    }
    let attend = |query: &Vec<f64>| {
        let mut out = Vec::new();
        for head in (0..query.len()).step_by(size) {
            let score = |key: &Vec<f64>| dot(&query[head..head + size], &key[head..]);
            let weights: Vec<f64> =
                keys.iter().map(|key| (score(key) / (size as f64).sqrt()).exp()).collect();
            let total: f64 = weights.iter().sum();
            out.extend((head..head + size).map(|channel| {
                weights.iter().zip(values).map(|(w, row)| w * row[channel]).sum::<f64>() / total
            }));
        }
        out
    };
    queries.iter().map(attend).collect()
}

/// By its power series, whose terms all have one sign.
fn normal_distribution(x: f64) -> f64 {
    let (mut term, mut sum, mut odd) = (x, 0.0, 1.0);
    while sum + term != sum {
        sum += term;
        odd += 2.0;
        term *= x * x / odd;
    }
    0.5 + sum * (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add(state: &mut Rows, more: &Rows) {
    state.iter_mut().flatten().zip(more.iter().flatten()).for_each(|(sum, more)| *sum += more);
}
