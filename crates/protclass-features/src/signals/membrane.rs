//! Membrane-spanning helices and strands, and anchors at the C-terminus.

use super::{
    Column,
    scales::{
        ANY, BASIC, CHARGE, HYDROPATHY, Scale, gate, highest, motif_score, motif_scores, part, tail,
    },
};

const HELIX: usize = 19;
/// The residues at each end of a helix that lie among the lipid head groups.
const EDGE: usize = 4;
/// Helices that cost more than this, in kcal/mol, are not told apart from soluble protein.
const SOLUBLE: f32 = 4.0;

/// The cost in kcal/mol of a residue in the middle of the bilayer, rounded from what the translocon
/// is known to accept.
#[rustfmt::skip]
const CORE_COST: Scale = Scale::new(
    &[("IL", -0.42), ("F", -0.28), ("V", -0.18), ("CM", -0.06), ("A", 0.1), ("W", 0.15), ("TGY", 0.45),
      ("S", 0.65), ("PH", 1.05), ("NQ", 1.2), ("ER", 1.3), ("DK", 1.55)],
    0.6,
);
/// The same near the surface, where aromatic residues are at home and long charged ones reach out.
#[rustfmt::skip]
const EDGE_COST: Scale = Scale::new(
    &[("L", -0.37), ("FW", -0.3), ("I", -0.17), ("Y", -0.15), ("VCM", 0.0), ("AT", 0.07), ("R", 0.12),
      ("GS", 0.4), ("K", 0.55), ("PHQD", 0.7), ("NE", 0.8)],
    0.4,
);

const FACES_LIPID: Scale =
    Scale::new(&[("YFWLV", 1.0), ("IAM", 0.6), ("G", 0.0), ("T", -0.2), ("DEKRP", -1.5)], -0.8);
const FACES_PORE: Scale =
    Scale::new(&[("GS", 0.7), ("TNQ", 0.5), ("ADERKY", 0.2), ("PC", -1.5)], -0.6);
const GIRDLE: Scale = Scale::new(&[("YFW", 1.8), ("LVI", 0.4), ("AMH", 0.0)], -1.0);
/// A strand of a barrel faces the lipid and the pore in turn, and ends in an aromatic girdle.
#[rustfmt::skip]
const STRAND: [Scale; 9] = [
    FACES_LIPID, FACES_PORE, FACES_LIPID, FACES_PORE, FACES_LIPID, FACES_PORE, GIRDLE, FACES_PORE, GIRDLE,
];

/// L-P-x-T-G and its variants, where sortase joins a protein to the wall.
const SORTASE: [Scale; 5] = [
    Scale::new(&[("L", 2.0), ("INVFY", 0.7)], -1.0),
    Scale::new(&[("P", 2.5), ("A", 1.0)], -2.0),
    ANY,
    Scale::new(&[("T", 2.0), ("AS", 0.8)], -2.0),
    Scale::new(&[("G", 2.0), ("NSA", 0.6)], -2.0),
];

/// The cost of inserting the helix that starts at each position.
fn insertion_costs(codes: &[u8]) -> Vec<f32> {
    let (core, edge) = (CORE_COST.sums(codes), EDGE_COST.sums(codes));
    let edges = edge.windows(0, EDGE).zip(edge.windows(HELIX - EDGE, EDGE));
    edges.zip(core.windows(EDGE, HELIX - 2 * EDGE)).map(|((a, b), core)| a + b + core).collect()
}

/// The starts of helices in order along the sequence; the cheaper of two that overlap is kept.
fn helices(costs: &[f32]) -> Vec<usize> {
    let mut candidates: Vec<usize> = (0..costs.len()).filter(|&at| costs[at] < 3.5).collect();
    candidates.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let mut taken = vec![false; costs.len()];
    candidates.retain(|&start| {
        let free = !taken[start];
        if free {
            taken[start.saturating_sub(HELIX)..costs.len().min(start + HELIX + 1)].fill(true);
        }
        free
    });
    candidates.sort_unstable();
    candidates
}

fn cheapest(costs: &[f32]) -> f32 {
    -highest(costs.iter().map(|cost| -cost), -SOLUBLE)
}

/// How likely a helix of this cost is to span the membrane.
fn spans(cost: f32) -> f32 {
    gate(-cost, -0.5, 0.5)
}

pub(super) fn helix_columns(codes: &[u8], mature: usize) -> impl IntoIterator<Item = Column> {
    let costs = insertion_costs(codes);
    let from = |start: usize| &costs[start.min(costs.len())..];
    let mut starts = helices(from(mature));
    starts.iter_mut().for_each(|start| *start += mature);
    let count = starts.iter().fold(0.0, |count, &start| count + spans(costs[start]));
    let mut sorted: Vec<f32> = starts.iter().map(|&start| costs[start]).collect();
    sorted.sort_by(f32::total_cmp);
    starts.retain(|&start| costs[start] < 1.0);

    let best = starts.iter().copied().min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    let of_best =
        |value: &dyn Fn(usize) -> f32| best.map_or(0.0, |at| spans(costs[at]) * value(at));
    let charge_bias = |at: usize| {
        let before = CHARGE.sum(part(codes, at.saturating_sub(12)..at + EDGE));
        (before - CHARGE.sum(part(codes, at + HELIX - EDGE..at + HELIX + 12))).clamp(-6.0, 6.0)
    };
    let width = |at: usize| {
        let around = at.saturating_sub(8)..costs.len().min(at + 9);
        costs[around].iter().filter(|&&cost| cost < 2.0).count() as f32
    };
    let loop_starts = std::iter::once(mature).chain(starts.iter().map(|start| start + HELIX));
    let loop_ends = starts.iter().copied().chain([codes.len()]);
    let longest_loop =
        loop_starts.zip(loop_ends).map(|(start, end)| end - start).max().unwrap_or(0);

    let first = cheapest(&costs[..costs.len().min(30)]);
    let last = cheapest(from(costs.len().saturating_sub(20).max(mature)));
    let in_mature = cheapest(from(mature));
    [
        ("helix_cost_n_terminal", first),
        ("helix_cost_mature", in_mature),
        ("helix_cost_body", cheapest(from(35))),
        ("helix_cost_c_terminal", last),
        ("helix_cost_second", sorted.get(1).copied().unwrap_or(3.5)),
        ("helix_present", spans(in_mature)),
        ("helix_present_body", spans(cheapest(from(35)))),
        ("helix_count", count.ln_1p()),
        ("helix_several", gate(count, 2.0, 0.4)),
        ("helix_share", (count * HELIX as f32 / codes.len().max(1) as f32).sqrt()),
        ("signal_anchor", if mature == 0 { spans(first) } else { 0.0 }),
        ("tail_anchor", spans(last) * (1.0 - gate(count, 2.0, 0.4))),
        ("best_helix_before", of_best(&|at| (at as f32).ln_1p())),
        ("best_helix_after", of_best(&|at| ((codes.len() - at - HELIX) as f32).ln_1p())),
        ("best_helix_charge_bias", of_best(&charge_bias)),
        ("best_helix_width", of_best(&width)),
        (
            "best_helix_aromatic",
            of_best(&|at| const { Scale::any_of("FWY") }.mean(&codes[at..at + HELIX])),
        ),
        ("longest_loop", (longest_loop as f32).ln_1p()),
    ]
}

pub(super) fn strand_columns(mature: &[u8]) -> impl IntoIterator<Item = Column> {
    let scores: Vec<f32> = motif_scores(&STRAND, mature).collect();
    let strong: Vec<f32> = scores.iter().map(|score| (score - 3.0).max(0.0)).collect();
    let total = |values: &[f32]| values.iter().fold(0.0, |sum, value| sum + value);
    let blocks: Vec<f32> = strong.chunks(20).map(total).collect();
    let end = |count: usize| &scores[scores.len().saturating_sub(count)..];
    [
        ("strand_best", highest(scores.iter().copied(), 0.0)),
        ("strand_density", (total(&blocks) / (scores.len() + 30) as f32).sqrt()),
        (
            "strand_cluster",
            highest(blocks.windows(8).map(total), total(&blocks[..blocks.len().min(8)])).sqrt(),
        ),
        ("strand_c_terminal", highest(end(12).iter().copied(), 0.0)),
        ("barrel_signal", highest(end(1).iter().copied(), 0.0)),
        ("aromatic_last_residue", const { Scale::any_of("FWY") }.sum(tail(mature, 1))),
    ]
}

pub(super) fn anchor_columns(codes: &[u8]) -> impl IntoIterator<Item = Column> {
    let end = tail(codes, 55);
    let sortase = (0..end.len().saturating_sub(22)).map(|at| motif_score(&SORTASE, &end[at..]));
    let core = HYDROPATHY.peak(tail(codes, 34), 13);
    let stop = BASIC.sum(tail(codes, 8));
    let wall = highest(sortase, 0.0) + 1.5 * core.min(2.0) + 0.5 * stop.min(3.0);
    // A GPI anchor replaces a hydrophobic tail that has no charge after it and small residues before.
    let before_tail = part(tail(codes, 34), 0..14);
    let gpi =
        HYDROPATHY.mean(tail(codes, 15)) + 2.0 * const { Scale::any_of("SGAN") }.mean(before_tail);
    [
        ("wall_anchor", gate(wall, 10.0, 0.7)),
        ("gpi_anchor", gate(gpi, 2.3, 0.3)),
        ("c_terminal_hydropathy", core),
        ("c_terminal_charge", CHARGE.sum(tail(codes, 8))),
    ]
}
