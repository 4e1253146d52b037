use rayon::prelude::*;

use super::{FittedTerm, Gram, Kernel};
use crate::{
    Example, Samples,
    error::{Result, SvmError},
    example::{distinct, stratified_order, within},
};

/// The most rows that weights are learned from.
const SAMPLE: usize = 1500;
const SWEEPS: usize = 10_000;

impl Kernel {
    /// The kernel with weights learned from the examples by centred alignment (Cortes, Mohri and
    /// Rostamizadeh 2012, JMLR 13, 795-828), on a stratified sample of at most 1,500 rows.
    ///
    /// The weights keep their sum, and many may be zero. They stay as they are if no view says
    /// anything about the classes.
    pub fn aligned(&self, samples: &Samples, examples: &[Example]) -> Result<Self> {
        if examples.is_empty() {
            return Err(SvmError::Empty("examples"));
        }
        let rows = distinct(stratified_order(examples, 0).into_iter().take(SAMPLE));
        let samples = samples.select(&rows)?;
        self.prepare(&samples)?;
        let alone = |(term, view): (&FittedTerm, &_)| {
            let kernel = Self::new(vec![FittedTerm { weight: 1.0, ..term.clone() }], 1)?;
            Ok(centred(&kernel.gram(&Samples { views: vec![Clone::clone(view)] }, &|_| ())?))
        };
        let views = self.terms.par_iter().zip(&samples.views).map(alone);
        let views = views.collect::<Result<Vec<_>>>()?;
        let ideal = centred(&ideal(&within(examples, &rows), rows.len())?);

        let with_all = |a: &Vec<f32>| views.iter().map(|b| dot(a, b)).collect::<Vec<_>>();
        let products: Vec<_> = views.par_iter().map(with_all).collect();
        let weights = non_negative_solution(&products, &with_all(&ideal));
        let scale = self.terms.iter().map(|term| f64::from(term.weight)).sum::<f64>()
            / weights.iter().sum::<f64>();
        if !scale.is_finite() {
            return Ok(self.clone());
        }
        let weighted = |(term, weight): (&FittedTerm, f64)| FittedTerm {
            weight: (weight * scale) as f32,
            ..term.clone()
        };
        Self::new(self.terms.iter().zip(weights).map(weighted).collect(), self.power)
    }
}

/// The kernel that knows the classes.
fn ideal(examples: &[Example], len: usize) -> Result<Gram> {
    let mut labels = vec![Vec::new(); len];
    examples.iter().for_each(|example| labels[example.row].push(example));
    Gram::from_fn(len, &|i, j| {
        let pairs = labels[i].iter().flat_map(|a| labels[j].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.class == b.class).map(|(a, b)| (a.weight * b.weight) as f32).sum()
    })
}

/// The centred triangle, with its diagonal scaled so that the dot product of two triangles is half
/// that of the whole matrices.
fn centred(gram: &Gram) -> Vec<f32> {
    let (len, n) = (gram.len(), gram.len() as f64);
    let mean = |i| (0..len).map(|j| f64::from(gram.get(i, j))).sum::<f64>() / n;
    let means: Vec<f64> = (0..len).map(mean).collect();
    let overall = means.iter().sum::<f64>() / n;
    let value = |i, j| (f64::from(gram.get(i, j)) - means[i] - means[j] + overall) as f32;
    let mut triangle = Vec::with_capacity(len * (len + 1) / 2);
    for j in 0..len {
        triangle.push(value(j, j) * std::f32::consts::FRAC_1_SQRT_2);
        triangle.extend((j + 1..len).map(|i| value(i, j)));
    }
    triangle
}

fn dot(a: &[f32], b: &[f32]) -> f64 {
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks(8).zip(b.chunks(8)) {
        for (sum, (&a, &b)) in sums.iter_mut().zip(a.iter().zip(b)) {
            *sum += f64::from(a) * f64::from(b);
        }
    }
    sums.iter().sum()
}

/// The `v >= 0` that minimises `v' M v - 2 v' a`, by coordinate descent.
fn non_negative_solution(m: &[Vec<f64>], a: &[f64]) -> Vec<f64> {
    let mut v = vec![0.0; a.len()];
    for _ in 0..SWEEPS {
        for (k, row) in m.iter().enumerate().filter(|(k, row)| row[*k] > 0.0) {
            let slope = row.iter().zip(&v).map(|(m, v)| m * v).sum::<f64>() - a[k];
            v[k] = f64::max(v[k] - slope / row[k], 0.0);
        }
    }
    v
}
