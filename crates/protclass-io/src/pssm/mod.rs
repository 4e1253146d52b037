//! Profiles in the ASCII layout of PSI-BLAST's `-out_ascii_pssm`.
//!
//! Both the present four-wide and the older three-wide columns are read. Rows for a final `*` are
//! dropped.

mod cells;
mod read;
mod row;
mod write;

pub use read::{from_reader, read, read_for};
pub use write::write;

use protclass_seq::{RESIDUE_COUNT, code_of};

/// PSI-BLAST's order of columns.
const COLUMNS: [u8; RESIDUE_COUNT] = *b"ARNDCQEGHILKMFPSTWYV";

/// The residue code of each column.
const COLUMN_CODES: [usize; RESIDUE_COUNT] = {
    let mut codes = [0; RESIDUE_COUNT];
    let mut column = 0;
    while column < RESIDUE_COUNT {
        codes[column] = code_of(COLUMNS[column]) as usize;
        column += 1;
    }
    codes
};
