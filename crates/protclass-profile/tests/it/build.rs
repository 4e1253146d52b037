use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protclass_io::a3m::GAP;
use protclass_profile::ProfileParams;
use protclass_seq::{BLOSUM62, Profile, Sequence, UNKNOWN};

use crate::assert_refused;

const BACKGROUND: [f64; 20] = [
    0.07805, 0.01925, 0.05364, 0.06295, 0.03856, 0.07377, 0.02199, 0.05142, 0.05744, 0.09019,
    0.02243, 0.04487, 0.05203, 0.04264, 0.05129, 0.07120, 0.05841, 0.06441, 0.01330, 0.03216,
];

fn build(params: &ProfileParams, query: &str, homologues: &[&str]) -> Option<Profile> {
    let codes = |text: &&str| text.parse::<Sequence>().unwrap().codes().to_vec();
    params.build(&query.parse().unwrap(), homologues.iter().map(codes)).unwrap()
}

/// The scores and percentages of each column, from the formulas. Gaps are `UNKNOWN`.
fn plain(rows: &[Vec<u8>], pseudocounts: f64) -> Vec<[(f64, f64); 20]> {
    let width = rows[0].len();
    let has_residue = |codes: &[u8]| codes.iter().any(|&code| code < UNKNOWN);
    let spans = |row: usize, at| {
        row == 0 || has_residue(&rows[row][..=at]) && has_residue(&rows[row][at..])
    };
    let column = |at| (0..rows.len()).filter(move |&row| spans(row, at));
    let count = |at, code| column(at).filter(|&row| rows[row][at] == code).count() as f64;
    let kinds = |at| (0..=UNKNOWN).filter(|&code| count(at, code) > 0.0).count() as f64;
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let weight = |row: usize| {
        let share = |at| column(at).count() as f64 / kinds(at) / count(at, rows[row][at]);
        mean((0..width).filter(|&at| spans(row, at)).map(share).collect())
    };
    let weights: Vec<_> = (0..rows.len()).map(weight).collect();
    let score = |at: usize| {
        let mass = |code| {
            column(at)
                .filter(|&r| usize::from(rows[r][at]) == code)
                .map(|r| weights[r])
                .sum::<f64>()
        };
        let seen: [f64; 20] =
            std::array::from_fn(|code| mass(code) / (0..20).map(mass).sum::<f64>());
        let diversity =
            mean((0..width).filter(|other| other.abs_diff(at) <= 20).map(kinds).collect());
        let alpha = diversity.min(column(at).count() as f64) - 1.0;
        std::array::from_fn(|a| {
            let target = |b: usize| BACKGROUND[a] * (0.3176 * f64::from(BLOSUM62[a][b])).exp();
            let prior: f64 = (0..20).map(|b| seen[b] * target(b)).sum();
            let share = (alpha * seen[a] + pseudocounts * prior) / (alpha + pseudocounts);
            ((share / BACKGROUND[a]).ln() / 0.3176, 100.0 * seen[a])
        })
    };
    (0..width).map(score).collect()
}

fn alignment() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let row = |width| {
        (prop::collection::vec(0..=UNKNOWN, width), 0..10_usize, 0..10_usize).prop_map(
            |(mut row, left, right)| {
                row[..left].fill(UNKNOWN);
                row.iter_mut().rev().take(right).for_each(|code| *code = UNKNOWN);
                row
            },
        )
    };
    (30..70_usize).prop_flat_map(move |width| prop::collection::vec(row(width), 2..9))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn profiles_follow_the_formulas(rows in alignment(), pseudocounts in 0.5..30_f32) {
        let query = Sequence::from_codes(rows[0].clone()).unwrap();
        let params = ProfileParams::default().with_pseudocounts(pseudocounts);
        let profile = params.build(&query, &rows[1..]).unwrap().unwrap();
        for (row, expected) in profile.rows().iter().zip(plain(&rows, pseudocounts.into())) {
            if row.residue == UNKNOWN {
                prop_assert_eq!(row.scores, [-1; 20]);
                continue;
            }
            for (code, (score, percentage)) in expected.into_iter().enumerate() {
                prop_assert!((f64::from(row.scores[code]) - score).abs() < 0.501);
                prop_assert!((f64::from(row.percentages[code]) - percentage).abs() < 0.501);
            }
            prop_assert!((0.0..6.3).contains(&row.information));
        }
    }
}

#[test]
fn a_position_without_homologues_has_its_blosum62_row() {
    let query = "ACDEFGHIKLMNPQRSTVWYA".parse().unwrap();
    let homologue = [&[GAP; 20][..], &[5]].concat();
    let profile = ProfileParams::default().build(&query, [homologue]).unwrap().unwrap();
    assert!(profile.rows().iter().map(|row| &row.scores).take(20).eq(&BLOSUM62[..20]));
}

#[test]
fn copies_add_nothing_and_depth_counts_the_rest() {
    let params = ProfileParams::default().with_depth(2);
    assert_eq!(build(&params, "MKVL", &["MKVL", "XKVX", "XXXX"]), None);
    let expected = build(&params, "MKVL", &["MRIL", "LKVM"]);
    assert_eq!(build(&params, "MKVL", &["MRIL", "MKVL", "MRIL", "LKVM", "WWWW"]), expected);
    assert_ne!(build(&params.with_depth(1), "MKVL", &["MRIL", "LKVM"]), expected);
}

#[test]
fn wrong_settings_and_rows_are_refused() {
    let (params, query) = (ProfileParams::default, "MKVL".parse().unwrap());
    assert_refused(params().build(&query, [[0; 3]]), "3 positions, but the query has 4");
    assert_refused(params().with_depth(0).build(&query, [[0; 4]]), "depth");
    assert_refused(params().with_pseudocounts(f32::NAN).build(&query, [[0; 4]]), "NaN");
}
