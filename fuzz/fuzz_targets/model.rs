//! No model file makes loading or prediction panic. The length and the checksum are put right, so
//! that the checks behind them are reached.

#![no_main]

use protclass_model::Model;
use protclass_seq::Protein;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((header, body)) = bytes.split_at_checked(52) else { return };
    let length = (body.len() as u64).to_le_bytes();
    let file = [&header[..12], &length, blake3::hash(body).as_bytes(), body].concat();
    if let Ok(model) = Model::from_bytes(&file) {
        let query = "MKKIACLSALAAVLAFTAGTSVAATSTVTGGYAQSDAQGQMNKMGGFNLKYRYEEDNSPL";
        let _ = model.predict(&[Protein::new("query", query.parse().unwrap())]);
        model.facts();
    }
});
