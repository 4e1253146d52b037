//! N-terminal signals that send a protein through a membrane.
//!
//! A signal peptide has a short positive n-region, a hydrophobic h-region, and a c-region that ends
//! in the site that a peptidase cuts. Scores are rough log-odds, set from the textbook picture of
//! each signal and not fitted to any data.

use std::ops::Range;

use super::{
    Column,
    scales::{
        ACIDIC, ANY, BASIC, CHARGE, HYDROPATHY, Scale, Sums, gate, highest, motif_score,
        motif_scores, part,
    },
};

/// How far from the N-terminus a signal may reach.
const REACH: usize = 75;
/// The score of a signal that is plainly absent; degrees of absence say nothing.
const ABSENT: f32 = -6.0;

#[rustfmt::skip]
const H_REGION: Scale = Scale::new(
    &[("L", 0.95), ("A", 0.6), ("FIVC", 0.5), ("M", 0.35), ("W", 0.2), ("ST", -0.15), ("G", -0.25),
      ("Y", -0.7), ("P", -1.1), ("NQH", -1.8), ("DEKR", -3.5)],
    -0.5,
);
const C_REGION: Scale =
    Scale::new(&[("ASP", 0.25), ("GT", 0.1), ("QNVM", -0.1), ("DEKR", -0.7)], -0.3);

/// Positions -3 to +2 of signal peptidase I: small residues at -3 and -1, and no proline near.
#[rustfmt::skip]
const SITE: [Scale; 5] = [
    Scale::new(&[("A", 1.6), ("V", 1.0), ("STC", 0.4), ("G", -0.2), ("IL", -0.7)], -3.0),
    Scale::new(&[("P", -3.0), ("QHFLSWYM", 0.3), ("G", -0.5)], 0.0),
    Scale::new(&[("A", 2.3), ("GS", 0.5), ("C", -0.3), ("T", -1.0), ("PQ", -2.0)], -4.0),
    Scale::new(&[("A", 0.8), ("QDE", 0.5), ("P", -3.0), ("FILMWC", -0.6)], 0.0),
    Scale::new(&[("DEP", 0.6), ("TQS", 0.3), ("FILMWR", -0.5)], 0.0),
];

/// Positions -3 to +1 of signal peptidase II, whose cysteine takes the lipid.
const LIPOBOX: [Scale; 4] = [
    Scale::new(&[("L", 2.0), ("V", 0.8), ("IFMAT", 0.3)], -2.0),
    Scale::new(&[("AST", 1.2), ("VI", 0.6), ("GLMFCNQ", 0.0)], -2.5),
    Scale::new(&[("G", 2.0), ("A", 1.5), ("S", 0.9)], -3.5),
    Scale::new(&[("C", 4.5)], -40.0),
];

/// S-R-R-x-F-L-K, which sends folded proteins through the Tat pore.
const TWIN_ARGININE: [Scale; 7] = [
    Scale::new(&[("ST", 1.2), ("DNG", 0.5)], -0.3),
    Scale::new(&[("R", 2.5), ("K", 0.0)], -6.0),
    Scale::new(&[("R", 2.5)], -6.0),
    Scale::new(&[("DQNGSTEKRA", 0.3)], -0.3),
    Scale::new(&[("F", 2.0), ("LVIA", 0.7)], -1.5),
    Scale::new(&[("L", 1.5), ("IMVF", 0.8)], -1.0),
    Scale::new(&[("K", 1.0), ("GQRAT", 0.3)], -0.3),
];

/// The prepilin peptidase site, K-G|F-T-L-I-E, which precedes the hydrophobic stretch.
const PREPILIN: [Scale; 7] = [
    Scale::new(&[("KRQ", 1.0)], 0.0),
    Scale::new(&[("G", 2.5), ("AS", 0.5)], -3.0),
    Scale::new(&[("F", 1.5), ("MYLIVA", 0.7)], -1.0),
    Scale::new(&[("TS", 2.0), ("GA", 0.5)], -1.0),
    Scale::new(&[("L", 1.2), ("IMVAT", 0.6)], -1.0),
    Scale::new(&[("LIVM", 1.0)], -0.5),
    Scale::new(&[("E", 3.0)], -1.5),
];

/// Y-S-I-R-K, which marks many proteins of the Gram-positive wall.
const WALL_MOTIF: [Scale; 5] = [
    Scale::any_of("YF"),
    Scale::any_of("SG"),
    Scale::any_of("IL"),
    Scale::any_of("RK"),
    Scale::any_of("K"),
];

/// The first residues after a lipoprotein's cysteine: aspartate keeps it in the inner membrane.
const LOL_AVOIDANCE: [Scale; 3] =
    [ANY, Scale::new(&[("D", 1.0), ("GE", 0.3)], 0.0), Scale::new(&[("DEQN", 0.4)], 0.0)];

/// The best reading of the N-terminus as one kind of signal.
#[derive(Debug, Clone)]
struct Parse {
    score: f32,
    h_region: Range<usize>,
    /// The first residue of the mature protein.
    cut: usize,
}

impl Parse {
    const NONE: Self = Self { score: ABSENT, h_region: 0..0, cut: 0 };

    fn better(self, other: Self) -> Self {
        if other.score > self.score { other } else { self }
    }
}

/// For each position, the best n-region and h-region that end there.
fn leaders(head: &[u8], core: &Sums) -> Vec<Parse> {
    let charge = CHARGE.sums(head);
    let n_regions: Vec<f32> = (0..head.len())
        .map(|end| {
            let positive = charge.over(end.saturating_sub(8)..end).clamp(-2.0, 2.5);
            0.6 * positive - 0.9 * (end.saturating_sub(7) as f32 / 3.0).ln_1p()
        })
        .collect();
    let ending_at = |end: usize| {
        let with_length = |length: usize| {
            let h_region = end - length..end;
            // A core long enough to span the membrane is more often an anchor than a signal.
            let excess = 0.55 * length.saturating_sub(13) as f32;
            let score = n_regions[h_region.start] + core.over(h_region.clone()) - excess;
            Parse { score, h_region, cut: end }
        };
        (6..=end.saturating_sub(1).min(20)).map(with_length).fold(Parse::NONE, Parse::better)
    };
    (0..=head.len()).map(ending_at).collect()
}

/// The best leader followed by a spacer and a site whose fourth position starts the mature protein.
fn cleaved<const N: usize>(
    head: &[u8],
    leaders: &[Parse],
    site: &[Scale; N],
    spacers: Range<usize>,
) -> Parse {
    let linker = C_REGION.sums(head);
    let mut best = Parse::NONE;
    for (at, site) in motif_scores(site, head).enumerate().skip(7).filter(|&(_, site)| site > -20.0)
    {
        for spacer in spacers.start..spacers.end.min(at) {
            let leader = &leaders[at - spacer];
            let shape = 0.3 * spacer.abs_diff(spacers.end / 3) as f32;
            let score = leader.score + linker.over(at - spacer..at) + site - shape;
            if score > best.score && !leader.h_region.is_empty() {
                best = Parse { score, h_region: leader.h_region.clone(), cut: at + 3 };
            }
        }
    }
    best
}

/// The best score of a motif with a hydrophobic stretch of 12 starting within `gap` after it.
fn motif_before_core(head: &[u8], core: &Sums, motif: &[Scale; 7], gap: usize) -> f32 {
    let likely = motif_scores(motif, head).enumerate().filter(|&(_, score)| score > -4.2);
    let scores = likely.map(|(at, score)| {
        let following = core.windows(at + motif.len(), 12).take(gap);
        score + highest(following, -12.0).min(4.2) - 0.1 * at.saturating_sub(20) as f32
    });
    highest(scores, 0.0)
}

/// The export signals of one protein.
#[derive(Debug)]
pub(super) struct Export {
    leader: Parse,
    secretory: Parse,
    lipoprotein: Parse,
    twin_arginine: f32,
    prepilin: f32,
}

impl Export {
    pub(super) fn find(codes: &[u8]) -> Self {
        let head = part(codes, 0..REACH);
        let core = H_REGION.sums(head);
        let leaders = leaders(head, &core);
        Self {
            secretory: cleaved(head, &leaders, &SITE, 0..10),
            lipoprotein: cleaved(head, &leaders, &LIPOBOX, 0..3),
            leader: leaders.into_iter().fold(Parse::NONE, Parse::better),
            twin_arginine: motif_before_core(head, &core, &TWIN_ARGININE, 8),
            prepilin: motif_before_core(head, &core, &PREPILIN, 1),
        }
    }

    fn best(&self) -> &Parse {
        if self.lipoprotein.score > self.secretory.score {
            &self.lipoprotein
        } else {
            &self.secretory
        }
    }

    /// Where the mature protein starts: after the signal if there is one.
    pub(super) fn mature_start(&self) -> usize {
        if self.best().score > 6.5 { self.best().cut } else { 0 }
    }

    pub(super) fn columns(&self, codes: &[u8]) -> impl IntoIterator<Item = Column> {
        let Parse { score, h_region, cut } = self.best().clone();
        let present = gate(score, 7.5, 1.3);
        let lipidated = gate(self.lipoprotein.score, 9.5, 1.3);
        let (n, h, c) =
            (&codes[..h_region.start], &codes[h_region.clone()], &codes[h_region.end..cut]);
        let core = &self.leader.h_region;
        let has_core = gate(self.leader.score, 4.0, 1.0);
        let before_core = CHARGE.sum(part(codes, core.start.saturating_sub(12)..core.start));
        let after_core = CHARGE.sum(part(codes, core.end..core.end + 15));
        let site = motif_score(&SITE, &codes[self.secretory.cut.saturating_sub(3)..]);
        let lol = motif_score(&LOL_AVOIDANCE, &codes[self.lipoprotein.cut..]);
        let wall = highest(motif_scores(&WALL_MOTIF, part(codes, 0..35)), 0.0);
        [
            ("leader_score", self.leader.score),
            ("leader_present", has_core),
            ("leader_start", has_core * (core.start as f32).ln_1p()),
            ("leader_length", has_core * core.len() as f32),
            ("leader_charge_bias", has_core * (before_core - after_core).clamp(-6.0, 6.0)),
            ("signal_peptide_score", self.secretory.score.max(0.0)),
            ("signal_peptide_present", present),
            ("signal_peptide_strong", gate(score, 11.0, 1.3)),
            ("signal_peptide_length", present * cut.min(50) as f32),
            ("cleavage_site_score", has_core * site),
            ("n_region_charge", present * CHARGE.sum(n).clamp(-2.0, 6.0)),
            ("h_region_hydropathy", present * HYDROPATHY.mean(h)),
            ("h_region_alanine", present * const { Scale::any_of("A") }.mean(h)),
            ("c_region_basic", present * BASIC.sum(c).min(2.0)),
            ("mature_start_acidic", present * ACIDIC.mean(part(codes, cut..cut + 8))),
            ("lipoprotein_score", self.lipoprotein.score.max(4.0)),
            ("lipoprotein_present", lipidated),
            ("lipoprotein_retention", lipidated * lol),
            ("twin_arginine_score", self.twin_arginine.max(4.0)),
            ("twin_arginine_present", gate(self.twin_arginine, 8.5, 1.0)),
            ("prepilin_present", gate(self.prepilin, 10.0, 1.0)),
            ("wall_signal_motif", has_core * gate(wall, 4.2, 0.3)),
        ]
    }
}
