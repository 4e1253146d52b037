//! Compact sets of a petgraph graph: towns, and the kilometres of road between them.
//!
//! Run it with `cargo run --example compact_graph`.

use petgraph::graph::UnGraph;
use protclass_compact::{CompactError, CompactTree};

fn main() -> Result<(), CompactError> {
    let towns = ["Ashford", "Birchby", "Cold Weir", "Dunmoor", "Eastwick", "Fenholt"];
    let mut roads = UnGraph::<&str, u32>::default();
    let [a, b, c, d, e, f] = towns.map(|town| roads.add_node(town));
    roads.extend_with_edges([
        (a, f, 4),
        (a, b, 9),
        (b, f, 11),
        (c, d, 7),
        (d, e, 7),
        (c, e, 12),
        (b, c, 35),
        (e, f, 48),
    ]);

    let tree = CompactTree::from_graph(&roads, |road| f64::from(*road.weight()))?;
    for set in tree.sets() {
        let names: Vec<&str> = set.members().iter().map(|&town| towns[town]).collect();
        let (within, out) = (set.diameter(), set.separation());
        println!("{}: roads within up to {within} km, out from {out} km", names.join(", "));
    }
    println!("{}", tree.to_newick(&towns)?);
    Ok(())
}
