//! The readers and writers, on files as people bring them.

mod a3m;
mod cache;
mod distances;
mod fasta;
mod labels;
mod output;
mod pssm;

use proptest::test_runner::{Config, RngSeed};

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, protclass_io::IoError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "'{words}' is not in: {message}");
}
