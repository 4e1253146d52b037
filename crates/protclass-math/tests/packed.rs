//! The packed product against a plain one.

use proptest::{prelude::*, test_runner::RngSeed};
use protclass_math::{Packed, Table};

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn dots_are_right_and_independent_of_the_batch(m in 0..60_usize, n in 0..70_usize, k in 0..700_usize) {
        let queries = Table::from_fn(m, k, |i, j| ((i * 31 + j * 7) as f32).sin());
        let rows = Table::from_fn(n, k, |i, j| ((i * 13 + j * 3) as f32).cos());
        let packed = Packed::new(rows.view());
        let dots = packed.dots(queries.view()).unwrap();
        for (query, found) in queries.rows().zip(dots.rows()) {
            for (row, found) in rows.rows().zip(found) {
                let plain: f32 = query.iter().zip(row).map(|(a, b)| a * b).sum();
                prop_assert!((plain - found).abs() < 1e-3);
            }
            let mut alone = vec![0.0; n - n / 3];
            packed.dots_into(&[query], n / 3..n, &mut alone).unwrap();
            prop_assert_eq!(&alone, &found[n / 3..]);
        }
    }
}
