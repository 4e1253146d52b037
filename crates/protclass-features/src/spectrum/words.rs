use protclass_math::Counts;
use serde::{Deserialize, Serialize};

use super::{Alphabet, SpectrumError, alphabet::BUILT_IN};

/// Which words to count: those of `k` letters of an alphabet.
///
/// A word's column is its letters read as a number, with the first as the highest digit.
///
/// ```
/// use protclass_features::spectrum::Spectrum;
///
/// assert_eq!(Spectrum::new("cat-4".parse()?, 3)?.words(), 64);
/// # Ok::<(), protclass_features::spectrum::SpectrumError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "(Alphabet, usize)", into = "(Alphabet, usize)")]
pub struct Spectrum {
    alphabet: Alphabet,
    k: usize,
}

impl Spectrum {
    /// Checks that there are at most [`Counts::MAX_COLUMNS`] words: `k` may be up to 4 for 20
    /// letters, and up to 9 for 4.
    pub fn new(alphabet: Alphabet, k: usize) -> Result<Self, SpectrumError> {
        let max = Counts::MAX_COLUMNS.ilog(alphabet.letters()) as usize;
        if (1..=max).contains(&k) {
            Ok(Self { alphabet, k })
        } else {
            Err(SpectrumError::WordLength { k, max })
        }
    }

    /// The spectra of every word length from 1 to `k`.
    pub fn up_to(alphabet: Alphabet, k: usize) -> Result<Vec<Self>, SpectrumError> {
        Self::new(alphabet, k)?;
        Ok((1..=k).map(|k| Self { alphabet, k }).collect())
    }

    /// The 25 spectra of SpectrumKernel+ I: cat-20 up to `k` = 3, cat-4 up to 6, and cat-7, ms,
    /// lesk and F-Ic4 up to 4.
    ///
    /// The paper's table of alphabets was not available. These limits are inferred from its text
    /// and its kernel counts, and the groups of cat-4 are this project's choice.
    pub fn kernel_plus_1() -> Vec<Self> {
        Self::built_in(6)
    }

    /// The 34 spectra of SpectrumKernel+ II: those of [I](Self::kernel_plus_1), then Murphy-10,
    /// Murphy-8 and Dayhoff-6 up to `k` = 3, which stand in for the paper's F-Ic2, F-IIIc4 and
    /// F-Vc4.
    pub fn kernel_plus_2() -> Vec<Self> {
        Self::built_in(9)
    }

    fn built_in(alphabets: usize) -> Vec<Self> {
        let spectra = |&(name, _, k): &(&str, _, _)| Self::up_to(name.parse()?, k);
        let spectra = BUILT_IN[..alphabets].iter().map(spectra);
        spectra.flat_map(|spectra| spectra.expect("the built-in alphabets are valid")).collect()
    }

    /// The alphabet.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The word length.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The number of possible words, which is the number of columns.
    pub fn words(&self) -> usize {
        self.alphabet.letters().pow(self.k as u32)
    }
}

impl TryFrom<(Alphabet, usize)> for Spectrum {
    type Error = SpectrumError;

    fn try_from((alphabet, k): (Alphabet, usize)) -> Result<Self, SpectrumError> {
        Self::new(alphabet, k)
    }
}

impl From<Spectrum> for (Alphabet, usize) {
    fn from(spectrum: Spectrum) -> Self {
        (spectrum.alphabet, spectrum.k)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sums_have_the_papers_sizes() {
        assert_eq!((Spectrum::kernel_plus_1().len(), Spectrum::kernel_plus_2().len()), (25, 34));
    }

    #[test]
    fn word_lengths_are_bounded() {
        for k in [0, 5, usize::MAX] {
            let spectra = Spectrum::up_to("cat-20".parse().unwrap(), k);
            assert_eq!(spectra, Err(SpectrumError::WordLength { k, max: 4 }));
        }
    }
}
