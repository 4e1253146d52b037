//! Signals that address the compartments of a eukaryotic cell.

use super::{
    Column,
    scales::{
        ACIDIC, ANY, BASIC, CHARGE, OILINESS, Scale, gate, highest, motif_score, motif_scores,
        part, tail,
    },
};

/// Mitochondrial presequences are rich in arginine and almost free of acids.
#[rustfmt::skip]
const PRESEQUENCE: Scale = Scale::new(
    &[("R", 0.8), ("ALS", 0.25), ("FTMW", 0.05), ("KVPQGHC", -0.1), ("DE", -2.0)],
    -0.3,
);
/// Plastid transit peptides are longer, and rich in serine instead.
const TRANSIT_PEPTIDE: Scale = Scale::new(
    &[("S", 0.65), ("APT", 0.25), ("RFL", 0.1), ("KVNQHC", -0.05), ("DEYW", -1.3)],
    -0.35,
);
/// R-x-[FY]|[AS]-[ST], where the mitochondrial processing peptidase cuts.
const PROCESSING_SITE: [Scale; 5] = [
    Scale::new(&[("R", 2.0)], 0.0),
    ANY,
    Scale::new(&[("FY", 1.2), ("L", 0.8)], 0.0),
    Scale::new(&[("SA", 1.0)], 0.0),
    Scale::new(&[("ST", 0.8), ("A", 0.4)], 0.0),
];
/// K-D-E-L at the very end keeps a soluble protein in the endoplasmic reticulum.
const KDEL: [Scale; 4] = [
    Scale::new(&[("KHR", 1.0), ("QSAND", 0.5)], 0.0),
    Scale::new(&[("DE", 1.0), ("NT", 0.5)], 0.0),
    Scale::any_of("E"),
    Scale::new(&[("L", 1.0), ("FIM", 0.6)], 0.0),
];
/// S-K-L at the very end is the first peroxisomal signal.
const PTS1: [Scale; 3] = [
    Scale::new(&[("SA", 1.0), ("CP", 0.6)], 0.0),
    Scale::new(&[("KR", 1.0), ("HNQS", 0.5)], 0.0),
    Scale::new(&[("L", 1.0), ("MI", 0.7)], 0.0),
];
/// R-L-x5-H-L near the start is the second.
#[rustfmt::skip]
const PTS2: [Scale; 9] = [
    Scale::any_of("R"), Scale::any_of("LIVQ"), ANY, ANY, Scale::new(&[("LVIA", 0.5)], 0.0), ANY, ANY,
    Scale::new(&[("H", 1.0), ("Q", 0.7)], 0.0), Scale::new(&[("L", 1.0), ("AIF", 0.6)], 0.0),
];
/// C-a-a-X at the very end takes a prenyl anchor.
const CAAX: [Scale; 4] = [
    Scale::new(&[("C", 2.0)], 0.0),
    Scale::new(&[("VILSAT", 0.4)], 0.0),
    Scale::any_of("VILM"),
    ANY,
];
/// M-G-x-x-x-S at the very start takes a myristoyl anchor.
#[rustfmt::skip]
const MYRISTOYL: [Scale; 6] = [
    ANY, Scale::new(&[("G", 2.0)], 0.0), Scale::new(&[("CNAQS", 0.7)], 0.0), ANY, ANY, Scale::any_of("ST"),
];
/// N-x-[ST], glycosylated in the secretory pathway.
const SEQUON: [Scale; 3] =
    [Scale::any_of("N"), Scale::new(&[("P", -1.0)], 0.0), Scale::any_of("ST")];

/// The largest hydrophobic moment of 14 residues wound as a helix, 100 degrees a residue.
fn helical_moment(codes: &[u8]) -> f32 {
    let (sin, cos) = (0.984_807_7, -0.173_648_18);
    let moment = |window: &[u8]| {
        let turn =
            |(x, y): (f32, f32), &code| (x * cos - y * sin + OILINESS.of(code), x * sin + y * cos);
        let (x, y) = window.iter().fold((0.0, 0.0), turn);
        x * x + y * y
    };
    highest(codes.windows(14).map(moment), 0.0).sqrt()
}

/// The best total of `scale` over a prefix of at most `reach` residues.
fn best_prefix(scale: &Scale, codes: &[u8], reach: usize) -> f32 {
    let head = part(codes, 1..reach);
    let sums = scale.sums(head);
    highest((0..=head.len()).map(|end| sums.over(0..end)), 0.0)
}

pub(super) fn columns(codes: &[u8]) -> impl IntoIterator<Item = Column> {
    let acids = || (0..codes.len().min(100)).filter(|&at| ACIDIC.of(codes[at]) > 0.0);
    let acid_free = |skipped: usize| acids().nth(skipped).unwrap_or(codes.len().min(100));
    let at_end = |motif: &[Scale]| motif_score(motif, tail(codes, motif.len()));
    let processing = motif_scores(&PROCESSING_SITE, part(codes, 5..acid_free(1).max(5)));
    let pts2 = motif_scores(&PTS2, part(codes, 0..40));
    let basic = BASIC.sums(codes);
    let bipartite =
        basic.windows(0, 2).zip(basic.windows(12, 5)).map(|(first, second)| first + second);
    let sequons = motif_scores(&SEQUON, codes).filter(|&score| score > 1.5).count();
    let lysines = const { Scale::any_of("K") }.sum(part(tail(codes, 5), 0..3));
    [
        ("presequence_score", best_prefix(&PRESEQUENCE, codes, 45)),
        ("transit_peptide_score", best_prefix(&TRANSIT_PEPTIDE, codes, 70)),
        ("processing_site", highest(processing, 0.0)),
        ("first_acid", (acid_free(0) as f32).sqrt()),
        ("third_acid", (acid_free(2) as f32).sqrt()),
        ("n_terminal_charge", CHARGE.sum(part(codes, 0..30))),
        ("n_terminal_moment", helical_moment(part(codes, 0..26))),
        ("c_terminal_moment", helical_moment(tail(codes, 22))),
        ("alanine_second", const { Scale::any_of("A") }.sum(part(codes, 1..2))),
        ("oily_second", const { Scale::any_of("LFIWY") }.sum(part(codes, 1..2))),
        ("starts_with_methionine", const { Scale::any_of("M") }.sum(part(codes, 0..1))),
        ("nuclear_signal", basic.peak(6)),
        ("nuclear_signal_bipartite", highest(bipartite, 0.0)),
        ("basic_patch", basic.peak(25)),
        ("er_retention", gate(at_end(&KDEL), 3.3, 0.15)),
        ("er_retrieval", gate(lysines, 1.6, 0.15)),
        ("peroxisomal_1", gate(at_end(&PTS1), 2.4, 0.12)),
        ("peroxisomal_2", gate(highest(pts2, 0.0), 4.2, 0.12)),
        ("prenyl_anchor", gate(at_end(&CAAX), 2.8, 0.15)),
        ("myristoyl_anchor", gate(motif_score(&MYRISTOYL, codes), 2.9, 0.25)),
        ("sequon_density", (sequons as f32 / (codes.len() + 50) as f32).sqrt()),
    ]
}
