//! The character of the mature chain: its size, charge, disorder and periodicity.

use protclass_seq::code_of;

use super::{
    Column,
    scales::{ACIDIC, CHARGE, HYDROPATHY, OILINESS, Scale, highest},
};

/// Positive for residues common in disordered regions, negative for those of folded cores.
const DISORDER: Scale = Scale::new(
    &[("P", 1.0), ("ESKQ", 0.6), ("DG", 0.3), ("RNAT", 0.1), ("MVLC", -0.6), ("IFYW", -1.0)],
    0.0,
);
const COILED: Scale = Scale::new(&[("EKQLR", 1.0), ("A", 0.6), ("P", -4.0), ("GWCF", -1.0)], 0.0);

const CYSTEINE: u8 = code_of(b'C');
const LANES: usize = 8;

/// A property along the chain, less its mean, with zeros after it so that sums need no remainder.
struct Centred(Vec<f32>);

impl Centred {
    fn new(scale: &Scale, codes: &[u8]) -> Self {
        let mean = scale.mean(codes);
        Self(codes.iter().map(|&code| scale.of(code) - mean).chain([0.0; LANES]).collect())
    }

    /// The mean product of values `lag` apart, shrunk for short chains. `lag` is at most `LANES`.
    fn correlation(&self, lag: usize) -> f32 {
        let mut lanes = [0.0; LANES];
        for (a, b) in self.0.as_chunks::<LANES>().0.iter().zip(self.0[lag..].as_chunks::<LANES>().0)
        {
            (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
        }
        lanes.iter().sum::<f32>() / (self.0.len() - LANES + 50) as f32
    }
}

pub(super) fn columns(mature: &[u8]) -> impl IntoIterator<Item = Column> {
    let (oil, charge) = (Centred::new(&OILINESS, mature), Centred::new(&CHARGE, mature));
    let (disorder, hydropathy) = (DISORDER.sums(mature), HYDROPATHY.sums(mature));
    let cysteine = const { Scale::any_of("C") };
    // C-x-x-C holds a metal, and C-x-x-C-H a haem.
    let pairs = || mature.array_windows::<5>().filter(|w| w[0] == CYSTEINE && w[3] == CYSTEINE);
    [
        ("length", (mature.len() as f32).ln_1p()),
        ("hydropathy", HYDROPATHY.mean(mature)),
        ("hydropathy_peak", hydropathy.peak(11)),
        ("net_charge", CHARGE.mean(mature).clamp(-0.15, 0.15)),
        ("acidic_patch", ACIDIC.peak(mature, 20)),
        ("disorder_share", disorder.share_above(31, 0.2)),
        ("disorder_peak", disorder.peak(41)),
        ("coiled_coil", COILED.peak(mature, 35)),
        ("small_polar_patch", const { Scale::any_of("STNG") }.peak(mature, 50)),
        ("cysteine_patch", cysteine.peak(mature, 40).sqrt()),
        ("cysteine_pairs", (pairs().count() as f32).ln_1p()),
        ("haem_site", highest(pairs().map(|w| const { Scale::any_of("H") }.of(w[4])), 0.0)),
        ("oily_lag_1", oil.correlation(1)),
        ("oily_lag_2", oil.correlation(2)),
        ("oily_lag_3", oil.correlation(3)),
        ("oily_lag_4", oil.correlation(4)),
        ("oily_lag_7", oil.correlation(7)),
        ("charge_lag_1", charge.correlation(1)),
        ("charge_lag_3_4", charge.correlation(3) + charge.correlation(4)),
    ]
}
