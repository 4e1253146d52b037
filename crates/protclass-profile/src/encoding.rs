//! Profiles as cache entries. An empty entry is a protein without homologues.

use protclass_seq::{Profile, ProfileRow, RESIDUE_COUNT, Sequence};

/// Scores, percentages and information. The residues are the key's.
const ROW_SIZE: usize = 2 * RESIDUE_COUNT + size_of::<f32>();

pub(crate) fn encode(profile: Option<Profile>) -> Vec<u8> {
    let profile = profile.unwrap_or_default();
    let mut bytes = Vec::with_capacity(profile.len() * ROW_SIZE);
    for row in profile.rows() {
        bytes.extend(row.scores.map(i8::cast_unsigned));
        bytes.extend(row.percentages);
        bytes.extend(row.information.to_le_bytes());
    }
    bytes
}

pub(crate) fn decode(bytes: &[u8], sequence: &Sequence) -> Option<Profile> {
    let row = |(bytes, &residue): (&[u8; ROW_SIZE], &u8)| ProfileRow {
        residue,
        scores: std::array::from_fn(|code| bytes[code].cast_signed()),
        percentages: std::array::from_fn(|code| bytes[RESIDUE_COUNT + code]),
        information: f32::from_le_bytes(std::array::from_fn(|at| bytes[2 * RESIDUE_COUNT + at])),
    };
    let rows = bytes.as_chunks().0.iter().zip(sequence.codes()).map(row);
    (!bytes.is_empty()).then(|| Profile::new(rows.collect()))
}
