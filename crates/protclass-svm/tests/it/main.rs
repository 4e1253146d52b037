//! Kernels against naive ones, and the SVM against LIBSVM and its own optimality conditions.

mod inputs;
mod kernels;
mod machines;

use protclass_svm::{Example, Gram, Kernel, KernelParams, Samples, Table};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

fn all(len: usize) -> Vec<usize> {
    (0..len).collect()
}

fn dense(table: &Table<f32>) -> Samples {
    Samples::default().with_dense(table.view()).unwrap()
}

/// Points in clouds that overlap more as the noise grows. Row `i` is of class `i % classes`.
struct Clouds {
    samples: Samples,
    examples: Vec<Example>,
    kernel: Kernel,
    gram: Gram,
}

impl Clouds {
    fn new(len: usize, classes: usize, noise: f32) -> Self {
        let mut rng = rng(len as u64);
        let samples = dense(&Table::from_fn(len, classes, |row, column| {
            let scatter: f32 = (0..3).map(|_| rng.random_range(-noise..noise)).sum();
            f32::from(row % classes == column) + scatter
        }));
        let kernel = KernelParams::default().fit(&samples, &all(len)).unwrap();
        let gram = kernel.gram(&samples, &|_| ()).unwrap();
        let examples = (0..len).map(|row| Example::new(row, row % classes)).collect();
        Self { samples, examples, kernel, gram }
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
