/// The number of standard amino acids.
pub const RESIDUE_COUNT: usize = 20;

/// The standard amino acids in alphabetical order. A residue's code is its index here.
pub const RESIDUES: [u8; RESIDUE_COUNT] = *b"ACDEFGHIKLMNPQRSTVWY";

/// The code of an unknown residue.
pub const UNKNOWN: u8 = RESIDUE_COUNT as u8;

/// The code of a letter in either case. Selenocysteine (U) reads as C, pyrrolysine (O) as K, and
/// anything else that is not a standard amino acid as [`UNKNOWN`].
///
/// ```
/// use protclass_seq::{UNKNOWN, code_of};
///
/// assert_eq!([b'a', b'U', b'B'].map(code_of), [0, 1, UNKNOWN]);
/// ```
pub const fn code_of(letter: u8) -> u8 {
    let letter = match letter.to_ascii_uppercase() {
        b'U' => b'C',
        b'O' => b'K',
        other => other,
    };
    let mut code = 0;
    while code < UNKNOWN && RESIDUES[code as usize] != letter {
        code += 1;
    }
    code
}

/// The upper-case letter of a code: X for an unknown residue.
///
/// ```
/// assert_eq!([0, 19, 20].map(protclass_seq::letter_of), *b"AYX");
/// ```
pub const fn letter_of(code: u8) -> u8 {
    if code < UNKNOWN { RESIDUES[code as usize] } else { b'X' }
}
