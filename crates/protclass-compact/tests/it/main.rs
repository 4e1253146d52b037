//! Compact sets against their definition, and the input forms against each other.

mod definition;
mod forms;
mod naive;
mod queries;
mod refusals;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
