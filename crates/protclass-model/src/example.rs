//! Made-up data for the examples in these docs.

use protclass_seq::{Protein, Sequence, code_of};

use crate::TrainingSet;

/// Thirty-six made-up proteins, twelve each of the classes `acidic`, `basic` and `greasy`.
///
/// ```
/// assert_eq!(protclass_model::example::training_set().proteins().len(), 36);
/// ```
pub fn training_set() -> TrainingSet {
    let classes = [("acidic", b"DEDESN"), ("basic", b"KRKRHQ"), ("greasy", b"LIVFAM")];
    let mut state = 1_u64;
    let mut draw = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    let (mut proteins, mut labels) = (Vec::new(), Vec::new());
    for (class, favourites) in classes {
        for number in 1..=12 {
            let length = 90 + draw(40);
            let residue =
                |_| if draw(5) < 2 { code_of(favourites[draw(6)]) } else { draw(20) as u8 };
            let sequence = Sequence::from_codes((0..length).map(residue)).unwrap_or_default();
            proteins.push(Protein::new(format!("{class}-{number}"), sequence));
            labels.push([class]);
        }
    }
    TrainingSet::new(proteins, labels).expect("the example has three classes of usable proteins")
}
