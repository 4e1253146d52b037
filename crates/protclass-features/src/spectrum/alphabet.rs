use std::{fmt, str::FromStr};

use protclass_seq::{RESIDUE_COUNT, RESIDUES};
use serde::{Deserialize, Serialize};

use super::SpectrumError;

/// Each built-in alphabet's name, groups and greatest word length in SpectrumKernel+.
pub(super) const BUILT_IN: [(&str, &str, usize); 9] = [
    ("cat-20", "A C D E F G H I K L M N P Q R S T V W Y", 3),
    ("cat-4", "ALVIFWMP STYCNGQ KRH DE", 6),
    ("cat-7", "AGV ILFP YMTS HNQW RK DE C", 4),
    ("ms", "AVLIMC WYHF TQSN RK ED GP", 4),
    ("lesk", "AST CVILWYMPF HQN RK ED G", 4),
    ("F-Ic4", "AWM GST HPY CVIFL DNQ ER K", 4),
    ("Murphy-10", "LVIM C A G ST P FYW EDNQ KR H", 3),
    ("Murphy-8", "LVIMC AG ST P FYW EDNQ KR H", 3),
    ("Dayhoff-6", "AGPST C DENQ FWY HKR ILMV", 3),
];

/// A split of the 20 residues into two or more groups, each of which reads as one letter.
///
/// It parses from one of the [`names`](Self::names), or from groups separated by spaces or commas,
/// in either case. It prints as its groups.
///
/// ```
/// use protclass_features::spectrum::Alphabet;
///
/// let own: Alphabet = "ALVIFWMP STYCNGQ KRH DE".parse()?;
/// assert_eq!(own, "cat-4".parse()?);
/// assert_eq!((own.name(), own.letters()), (Some("cat-4"), 4));
/// assert!("ALVIFWMP STYCNGQ KRH D".parse::<Alphabet>().is_err());
/// # Ok::<(), protclass_features::spectrum::SpectrumError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Alphabet {
    groups: [u8; RESIDUE_COUNT],
}

impl Alphabet {
    /// The names of the nine built-in alphabets.
    pub fn names() -> impl ExactSizeIterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, ..)| name)
    }

    /// The name, if this is a built-in alphabet.
    pub fn name(&self) -> Option<&'static str> {
        Self::names().find(|name| name.parse() == Ok(*self))
    }

    /// The number of groups.
    pub fn letters(&self) -> usize {
        usize::from(self.groups.into_iter().fold(0, u8::max)) + 1
    }

    /// The group of a residue code, or `None` for an unknown residue.
    pub fn group_of(&self, code: u8) -> Option<u8> {
        self.groups.get(usize::from(code)).copied()
    }
}

impl FromStr for Alphabet {
    type Err = SpectrumError;

    fn from_str(text: &str) -> Result<Self, SpectrumError> {
        let named = BUILT_IN.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text.trim()));
        let text = named.map_or(text, |&(_, groups, _)| groups);
        let words = text.split(|c: char| c == ',' || c.is_whitespace());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        if words.len() < 2 {
            return Err(SpectrumError::UnknownAlphabet(text.into()));
        }
        let mut groups = [None; RESIDUE_COUNT];
        for (group, word) in words.iter().enumerate() {
            for letter in word.chars().map(|letter| letter.to_ascii_uppercase()) {
                let code = RESIDUES.iter().position(|&residue| char::from(residue) == letter);
                let code = code.ok_or(SpectrumError::NotAResidue(letter))?;
                if groups[code].replace(group as u8).is_some() {
                    return Err(SpectrumError::RepeatedResidue(letter));
                }
            }
        }
        match members(|code| groups[code].is_none()) {
            omitted if omitted.is_empty() => Ok(Self { groups: groups.map(|g| g.unwrap_or(0)) }),
            omitted => Err(SpectrumError::OmittedResidues(omitted)),
        }
    }
}

/// The letters of the residue codes that pass `test`.
fn members(test: impl Fn(usize) -> bool) -> String {
    (0..RESIDUE_COUNT).filter(|&code| test(code)).map(|code| char::from(RESIDUES[code])).collect()
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |group| members(|code| usize::from(self.groups[code]) == group);
        f.pad(&(0..self.letters()).map(group).collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Alphabet({self})")
    }
}

impl TryFrom<String> for Alphabet {
    type Error = SpectrumError;

    fn try_from(text: String) -> Result<Self, SpectrumError> {
        text.parse()
    }
}

impl From<Alphabet> for String {
    fn from(alphabet: Alphabet) -> Self {
        alphabet.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn built_in_alphabets_print_and_parse_back() {
        for name in Alphabet::names() {
            let alphabet: Alphabet = name.to_uppercase().parse().unwrap();
            assert_eq!(alphabet.to_string().parse::<Alphabet>().unwrap().name(), Some(name));
        }
    }

    #[test]
    fn faults_are_named() {
        let error = |text: &str| text.parse::<Alphabet>().unwrap_err();
        assert_eq!(error("ALVIFWMP STYCNGQ KRH DEa"), SpectrumError::RepeatedResidue('A'));
        assert_eq!(error("alvifwmp,stycngq,krh"), SpectrumError::OmittedResidues("DE".into()));
        assert_eq!(error("ALVIFWMP STYCNGQ KRH DEX"), SpectrumError::NotAResidue('X'));
        assert!(error("cat-5").to_string().contains("cat-20, cat-4"));
        assert_eq!(error(""), SpectrumError::UnknownAlphabet(String::new()));
    }
}
