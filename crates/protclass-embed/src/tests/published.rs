use super::{cosine, largest_difference};
use crate::{ESM2_8M, EmbedParams, Esm, Pooling, Precision};

/// Residue, channel and value, from `EsmModel` in transformers 5.17 on PyTorch 2.13.
const RECORDED: [(usize, usize, f32); 8] = [
    (0, 0, 0.09911),
    (1, 319, -0.07631),
    (20, 100, -0.2448),
    (42, 7, -0.07576),
    (275, 160, -0.08311),
    (400, 33, 0.42885),
    (550, 250, -0.40268),
    (551, 1, 0.09021),
];

#[test]
#[ignore = "downloads 31 MB of weights"]
fn the_smallest_model_matches_pytorch() {
    let esm = Esm::open(ESM2_8M).unwrap();
    let protein = "MKKTAIAIAVALAGFATVAQAAPKDNTWYTGAKLGWSQYHDCXERF".repeat(12).parse().unwrap();
    let full = esm.residues(&protein);
    for (residue, channel, value) in RECORDED {
        assert!((full.row(residue)[channel] - value).abs() < 1e-4, "{residue}, {channel}");
    }
    let quantised = esm.residues_with(&protein, Precision::Quantised);
    assert!(cosine(quantised.as_slice(), full.as_slice()) > 0.999);

    let params = EmbedParams::default().with_precision(Precision::Full).with_ends(552, 0);
    for (layer, pooling, start) in
        [(1, Pooling::Mean, [1.3345, 1.2848]), (0, Pooling::Cls, [-0.1852, 0.4273])]
    {
        let params = params.clone().with_layers([layer]).with_poolings([pooling]);
        let table = esm.embed(&[&protein], &params, &|_| ()).unwrap();
        assert!(largest_difference(&table.row(0)[..2], &start) < 1e-3);
    }
}
