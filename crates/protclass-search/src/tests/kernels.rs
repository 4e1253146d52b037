use proptest::{prelude::*, test_runner::RngSeed};
use protclass_seq::{BLOSUM62, UNKNOWN};

use super::*;
use crate::{
    SearchError, align,
    band::Band,
    banded::Aligner,
    mask::masked,
    screen::{SCREEN_WIDTH, screen},
};

/// Unrelated pairs, relatives, and pairs from few letters, which are full of ties and gaps.
fn pairs() -> impl Strategy<Value = (Sequence, Sequence)> {
    (any::<u64>(), 0..150_usize, 0..150_usize, 0..4).prop_map(|(seed, len, other, kind)| {
        let mut maker = Maker::new(seed);
        let query = maker.protein(len);
        match kind {
            0 => (query, maker.protein(other)),
            1 => (maker.drawn_from("WCAX", len), maker.drawn_from("WCAX", other)),
            2 => (maker.relative(&query, 0.5), query),
            _ => {
                let (start, end) = query.codes().split_at(len / 2);
                let inserted = maker.protein(other);
                (sequence([start, inserted.codes(), end].concat()), query)
            }
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn align_is_smith_waterman((a, b) in pairs()) {
        let expected = smith_waterman(a.codes(), b.codes(), |_| true);
        for (query, target) in [(&a, &b), (&b, &a)] {
            let hit = align(query, target).unwrap();
            prop_assert_eq!(hit.as_ref().map_or(0, |hit| hit.score), expected);
            hit.inspect(|hit| assert_consistent(hit, query, target));
        }
    }

    #[test]
    fn a_band_gives_the_best_score_within_it(
        (query, target) in pairs(),
        lowest in -170..170_isize,
        span in 0..130_isize,
    ) {
        let band = Band::around(lowest, lowest + span);
        let within = |diagonal| (band.first..=band.last()).contains(&diagonal);
        let mut aligner = Aligner::default();
        aligner.set_query(query.codes());
        // What an earlier target leaves in the buffers must not matter.
        aligner.align(query.codes(), Band::around(-40, 40), 1);
        let found = aligner.align(target.codes(), band, 1);
        let expected = smith_waterman(query.codes(), target.codes(), within);
        prop_assert_eq!(found.as_ref().map_or(0, |found| found.0), expected);
        if let Some((score, alignment)) = found {
            let hit = Hit::new(query.codes(), target.codes(), score, alignment, 1);
            assert_consistent(&hit, &query, &target);
        }
    }

    #[test]
    fn the_screen_gives_each_bands_score_up_to_255(
        (query, target) in pairs(),
        firsts in prop::collection::vec(-220..160_isize, 1..=32),
    ) {
        let bands = firsts.iter().map(|&first| Band { first, width: SCREEN_WIDTH });
        let targets: Vec<_> = bands.map(|band| (target.codes(), band)).collect();
        for ((target, band), found) in targets.iter().zip(screen(query.codes(), &targets)) {
            let within = |diagonal| (band.first..=band.last()).contains(&diagonal);
            prop_assert_eq!(i32::from(found), smith_waterman(query.codes(), target, within).min(255));
        }
    }
}

#[test]
fn the_padded_matrix_is_blosum62() {
    for (a, row) in (0..).zip(BLOSUM62) {
        for (b, expected) in (0..).zip(row) {
            assert_eq!([score(a, b), score(b, a)], [i32::from(expected); 2]);
        }
    }
    assert_eq!(score(UNKNOWN, UNKNOWN), -1);
}

#[test]
fn scores_around_sixteen_bits_are_exact() {
    for len in [2972, 2974, 2979, 3100] {
        let tryptophans: Sequence = "W".repeat(len).parse().unwrap();
        let hit = align(&tryptophans, &tryptophans).unwrap().unwrap();
        assert_eq!((hit.score, hit.identity), (11 * len as i32, 1.0));
    }
}

#[test]
fn a_huge_pair_is_refused_but_a_lopsided_one_is_not() {
    let long = Maker::new(1).protein(35_000);
    let error = SearchError::PairTooLarge { query: 35_000, target: 35_000 };
    assert_eq!(align(&long, &long), Err(error));
    let part = sequence(long.codes()[20_000..20_100].to_vec());
    assert_eq!(align(&long, &part).unwrap().unwrap().alignment.query_range, 20_000..20_100);
    assert_eq!(align(&part, &long).unwrap().unwrap().alignment.target_range, 20_000..20_100);
}

#[test]
fn only_low_complexity_is_masked() {
    let text = "MKTAYIAKQRQISFVKSHFSRDQQQQQQQQQQQQLEERLGLIEVQAPILSRVGDGT";
    let masked = sequence(masked(text.parse::<Sequence>().unwrap().codes())).to_string();
    assert!(masked.starts_with(&text[..15]) && masked.ends_with(&text[41..]), "{masked}");
    assert_eq!(&masked[22..34], "X".repeat(12));
}
