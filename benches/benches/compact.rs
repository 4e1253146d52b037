//! The compact-set tree beside minimum spanning trees and single linkage.
//!
//! Run it with `cargo bench -p protclass-benches --bench compact`. The peers use one thread, so set
//! `RAYON_NUM_THREADS=1` to compare like with like. Building the inputs is not timed.

use std::{cell::LazyCell, time::Duration};

use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, measurement::WallTime};
use protclass_benches::{baselines, inputs};
use protclass_compact::CompactTree;

const DIMENSIONS: usize = 70;
const SEED: u64 = 1;

struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    fn new(criterion: &'a mut Criterion, name: &str) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        Self(group)
    }

    /// The input is made only if the benchmark is not filtered out.
    fn time<I, O>(
        &mut self,
        name: &str,
        size: impl std::fmt::Display,
        input: impl FnOnce() -> I,
        run: impl Fn(&mut I) -> O,
    ) {
        let mut input = LazyCell::new(input);
        self.0.bench_function(BenchmarkId::new(name, size), |bencher| {
            let input = LazyCell::force_mut(&mut input);
            bencher.iter(|| run(input));
        });
    }
}

fn from_matrices(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "matrix");
    for n in [500, 2_000, 5_000] {
        let matrix = || inputs::matrix(&inputs::points(n, DIMENSIONS, SEED));
        let condensed = || inputs::condensed(&matrix());
        let edges = || inputs::complete_edges(&matrix());
        let graph = || inputs::graph(n, &edges());
        group.time("compact square", n, matrix, |m| CompactTree::from_matrix(m.view()).unwrap());
        group.time("compact condensed", n, condensed, |c| CompactTree::from_condensed(c).unwrap());
        // Single linkage is the one method for which kodama leaves its input as it was.
        group.time("kodama", n, condensed, |c| baselines::kodama_single(n, c));
        group.time("sort and union", n, edges, |e| baselines::sort_and_union(n, e));
        group.time("petgraph", n, graph, |g| baselines::petgraph_kruskal(g));
    }
}

fn from_edges(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "edges");
    for m in [100_000, 1_000_000, 10_000_000] {
        for n in [m / 100, m / 10, m / 3] {
            let size = format!("N={n} M={m}");
            let edges = || inputs::random_edges(n, m, SEED);
            let graph = || inputs::graph(n, &edges());
            group.time("compact", &size, edges, |edges| {
                CompactTree::from_edges(n, edges.iter().copied()).unwrap()
            });
            group.time("sort and union", &size, edges, |e| baselines::sort_and_union(n, e));
            group.time("petgraph", &size, graph, |g| baselines::petgraph_kruskal(g));
        }
    }
}

fn from_points(criterion: &mut Criterion) {
    let mut group = Group::new(criterion, "points");
    for n in [2_000, 8_000, 32_000] {
        let points = || inputs::points(n, DIMENSIONS, SEED);
        group.time("compact", n, points, |p| CompactTree::from_points(p.view()).unwrap());
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    from_matrices(&mut criterion);
    from_edges(&mut criterion);
    from_points(&mut criterion);
    criterion.final_summary();
}
