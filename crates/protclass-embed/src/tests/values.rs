use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::Level;
use protclass_seq::{MAX_SEQUENCE_LENGTH, Sequence};

use super::{cosine, largest_difference, naive, sequence, toy_folder};
use crate::{EmbedError, EmbedParams, Esm, MAX_WINDOW, Pooling, Precision};

/// Every instruction set that this processor can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let between = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let between = [None];
    [best, Level::baseline()].into_iter().chain(between.into_iter().flatten()).collect()
}

fn slice(sequence: &Sequence, range: std::ops::Range<usize>) -> Sequence {
    Sequence::from_codes(sequence.codes()[range].iter().copied()).unwrap()
}

#[test]
fn both_precisions_match_the_definition_on_every_instruction_set() {
    // Heads that share a block of channels, straddle two, and span two; lengths around the ends of
    // a block of tokens and a chunk of keys.
    let cases = [
        (32, 4, [1, 30, 31]),
        (32, 2, [126, 127, 300]),
        (96, 4, [2, 45, 133]),
        (64, 1, [5, 62, 140]),
    ];
    for (width, heads, lengths) in cases {
        let folder = toy_folder(width, heads);
        let load = |level| Esm::load(folder.path(), level).unwrap();
        let models: Vec<Esm> = levels().into_iter().map(load).collect();
        for sequence in lengths.map(sequence) {
            let expected = &naive::layers(folder.path(), &sequence)[0][1..=sequence.len()];
            let quantised = models[0].residues_with(&sequence, Precision::Quantised);
            assert!(cosine(quantised.as_slice(), &expected.concat()) > 0.999);
            assert!(quantised.rows().zip(expected).all(|(found, row)| cosine(found, row) > 0.997));
            for esm in &models {
                let full = esm.residues(&sequence);
                assert!(largest_difference(full.as_slice(), &expected.concat()) < 1e-4);
                assert!(esm.residues_with(&sequence, Precision::Quantised) == quantised);
            }
        }
    }
}

#[test]
fn parts_name_the_poolings_of_each_layer() {
    use Pooling::*;
    let folder = toy_folder(32, 2);
    let (esm, protein) = (Esm::open(&folder).unwrap(), sequence(40));
    let layers = naive::layers(folder.path(), &protein);
    let poolings =
        [Max, Mean, MeanOfFirst(5), MeanOfLast(7), Cls, MeanOfFirst(usize::MAX), MeanOfLast(99)];
    let rows = [1..41, 1..41, 1..6, 34..41, 0..1, 1..41, 1..41];
    for wanted in [vec![1, 0], vec![1]] {
        let params = EmbedParams::default().with_precision(Precision::Full).with_layers(wanted);
        let params = params.with_poolings(poolings);
        let table = esm.embed(&[&protein], &params, &|_| ()).unwrap();
        let parts = esm.parts(&params).unwrap();
        assert_eq!(parts.last().unwrap().columns.end, table.ncols());
        for (part, rows) in parts.into_iter().zip(rows.iter().cycle()) {
            let pool = |channel: usize| {
                let values = layers[part.layer][rows.clone()].iter().map(|row| row[channel]);
                match part.pooling {
                    Max => values.fold(f32::MIN, f32::max),
                    _ => values.sum::<f32>() / rows.len() as f32,
                }
            };
            let expected: Vec<f32> = (0..32).map(pool).collect();
            assert!(largest_difference(&table.row(0)[part.columns], &expected) < 1e-4);
        }
    }
}

#[test]
fn rows_are_independent_of_the_batch_and_the_threads() {
    let esm = Esm::open(toy_folder(32, 2)).unwrap();
    let proteins = [70, 0, 500, 1, 33].map(sequence);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for precision in [Precision::Quantised, Precision::Full] {
        let (params, done) =
            (EmbedParams::default().with_precision(precision), AtomicUsize::new(0));
        let count = |more| _ = done.fetch_add(more, Ordering::Relaxed);
        let together = pool.install(|| esm.embed(&proteins, &params, &count)).unwrap();
        assert_eq!(done.into_inner(), proteins.len());
        for (protein, row) in proteins.iter().zip(together.rows()) {
            assert_eq!(esm.embed(&[protein], &params, &|_| ()).unwrap().row(0), row);
        }
    }
}

#[test]
fn empty_input_gives_zeros_or_no_rows() {
    let (esm, params) = (Esm::open(toy_folder(32, 2)).unwrap(), EmbedParams::default());
    assert_eq!(esm.embed(&[sequence(0)], &params, &|_| ()).unwrap().row(0), [0.0; 96]);
    assert_eq!(esm.embed(&Vec::<Sequence>::new(), &params, &|_| ()).unwrap().nrows(), 0);
    assert_eq!(esm.residues(&sequence(0)).nrows(), 0);
}

#[test]
fn a_long_protein_keeps_its_ends() {
    let esm = Esm::open(toy_folder(32, 2)).unwrap();
    let long = sequence(MAX_SEQUENCE_LENGTH);
    let ends = [&long.codes()[..20], &long.codes()[long.len() - 10..]].concat();
    let embed = |protein, params| esm.embed(&[protein], &params, &|_| ()).unwrap();
    assert_eq!(
        embed(long, EmbedParams::default().with_ends(20, 10)),
        embed(Sequence::from_codes(ends).unwrap(), EmbedParams::default()),
    );
}

#[test]
fn residues_of_a_long_protein_come_from_windows_around_them() {
    let esm = Esm::open(toy_folder(32, 2)).unwrap();
    for (len, starts) in [(1023, [0, 1, 1]), (1700, [0, 638, 678])] {
        let long = sequence(len);
        let residues = esm.residues(&long);
        assert_eq!(residues.nrows(), len);
        for (row, start) in [765, 766, len - 1].into_iter().zip(starts) {
            let window = esm.residues(&slice(&long, start..start + MAX_WINDOW));
            assert_eq!(residues.row(row), window.row(row - start));
        }
    }
}

#[test]
fn bad_params_are_refused() {
    let esm = Esm::open(toy_folder(32, 2)).unwrap();
    let error = |params| esm.embed(&[sequence(3)], &params, &|_| ()).unwrap_err();
    let params = EmbedParams::default;
    for (first, last) in [(0, 0), (MAX_WINDOW, 1), (usize::MAX, 2)] {
        assert!(matches!(error(params().with_ends(first, last)), EmbedError::Ends { .. }));
    }
    assert!(matches!(error(params().with_layers([2])), EmbedError::Layer { layer: 2, count: 2 }));
    for empty in [
        params().with_layers([]),
        params().with_poolings([]),
        params().with_poolings([Pooling::MeanOfLast(0)]),
    ] {
        assert!(matches!(error(empty), EmbedError::NothingToPool(_)));
    }
}
