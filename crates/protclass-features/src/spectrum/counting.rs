use fearless_simd::dispatch;
use protclass_math::{Count, Counts, CountsBuilder, CountsError, simd_level};
use protclass_seq::{Sequence, UNKNOWN};
use rayon::prelude::*;

use super::Spectrum;

/// Sequences in one task.
const BLOCK: usize = 128;

/// Counts words in parallel. Returns a table for each spectrum, with a row for each sequence.
///
/// It is fastest when the spectra of one alphabet are next to each other.
///
/// ```
/// use protclass_features::spectrum::{Spectrum, count};
///
/// let charges = Spectrum::new("KR DE ACFGHILMNPQSTVWY".parse()?, 1)?;
/// let sequence: protclass_seq::Sequence = "MKKXDA".parse()?;
/// assert_eq!(count(&[charges], [&sequence])[0].dense_row(0), [2, 1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count<'a, S: AsRef<Sequence> + 'a>(
    spectra: &[Spectrum],
    sequences: impl IntoIterator<Item = &'a S>,
) -> Vec<Counts> {
    let codes: Vec<&[u8]> = sequences.into_iter().map(|s| s.as_ref().codes()).collect();
    count_codes(spectra, &codes).expect("spectra and sequences are within the limits of counts")
}

fn count_codes(spectra: &[Spectrum], sequences: &[&[u8]]) -> Result<Vec<Counts>, CountsError> {
    let mut tables = Vec::with_capacity(spectra.len());
    for run in spectra.chunk_by(|a, b| a.alphabet() == b.alphabet()) {
        let longest = run.iter().fold(run[0], |a, &b| if b.k() > a.k() { b } else { a });
        let mut whole = Counter::new(longest)?.count(&[])?;
        let blocks = sequences.par_chunks(BLOCK).map_init(
            || Counter::new(longest),
            |counter, block| counter.as_mut().map_err(|error| *error)?.count(block),
        );
        for block in blocks.collect::<Result<Vec<_>, _>>()? {
            whole.iter_mut().zip(&block).for_each(|(whole, block)| whole.append(block));
        }
        tables.extend(run.iter().map(|spectrum| whole[spectrum.k() - 1].clone()));
    }
    Ok(tables)
}

/// Counts the words of one alphabet at every length up to a limit.
///
/// Only the longest words are read from the sequence. A shorter word is the start of a longer one,
/// or the last word before an unknown residue or the end, and distinct words are fewer than windows.
struct Counter {
    base: u32,
    groups: [u8; 256],
    /// One for each length, from 1.
    builders: Vec<CountsBuilder>,
    letters: Vec<u8>,
    words: Vec<u32>,
    longer: Vec<Count>,
}

impl Counter {
    fn new(longest: Spectrum) -> Result<Self, CountsError> {
        let alphabet = longest.alphabet();
        let builder = |k| CountsBuilder::new(alphabet.letters().pow(k));
        Ok(Self {
            base: alphabet.letters() as u32,
            groups: std::array::from_fn(|code| alphabet.group_of(code as u8).unwrap_or(UNKNOWN)),
            builders: (1..=longest.k() as u32).map(builder).collect::<Result<_, _>>()?,
            letters: vec![],
            words: vec![],
            longer: vec![],
        })
    }

    fn count(&mut self, sequences: &[&[u8]]) -> Result<Vec<Counts>, CountsError> {
        sequences.iter().try_for_each(|codes| self.push(codes))?;
        Ok(self.builders.iter_mut().map(CountsBuilder::finish).collect())
    }

    fn push(&mut self, codes: &[u8]) -> Result<(), CountsError> {
        let Self { base, groups, builders, letters, words, longer } = self;
        let (base, longest) = (*base, builders.len());
        letters.clear();
        letters.extend(codes.iter().map(|&code| groups[usize::from(code)]));
        let stretches: Vec<&[u8]> = match letters.contains(&UNKNOWN) {
            true => letters.split(|&letter| letter == UNKNOWN).collect(),
            false => vec![letters],
        };
        // Multiplying by this and shifting divides any column by the base.
        let reciprocal = (1 << 32) / u64::from(base) + 1;
        let start = |count: &Count| {
            (((count.column() as u64 * reciprocal) >> 32) as u32, u32::from(count.value()))
        };
        longer.clear();
        for (k, builder) in (1..longest + 1).zip(builders).rev() {
            words.clear();
            for &stretch in stretches.iter().filter(|stretch| stretch.len() >= k) {
                let unread = if k == longest { stretch } else { &stretch[stretch.len() - k..] };
                dispatch!(simd_level(), _simd => read_words(unread, k, base, words));
            }
            let pairs = longer.iter().map(start).chain(words.iter().map(|&word| (word, 1)));
            builder.push(pairs)?.clone_into(longer);
        }
        Ok(())
    }
}

/// Appends the column of each window, a letter at a time so that the loop vectorises.
#[inline(always)]
fn read_words(letters: &[u8], k: usize, base: u32, words: &mut Vec<u32>) {
    let first = words.len();
    words.resize(first + letters.len() + 1 - k, 0);
    for offset in 0..k {
        for (word, &letter) in words[first..].iter_mut().zip(&letters[offset..]) {
            *word = word.wrapping_mul(base).wrapping_add(u32::from(letter));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn check(spectra: &[Spectrum], sequences: &[Sequence]) {
        for (spectrum, table) in spectra.iter().zip(count(spectra, sequences)) {
            assert_eq!((table.nrows(), table.ncols()), (sequences.len(), spectrum.words()));
            let alphabet = spectrum.alphabet();
            let digit = |word: usize, &code| {
                Some(word * alphabet.letters() + usize::from(alphabet.group_of(code)?))
            };
            for (row, sequence) in sequences.iter().enumerate() {
                let mut plain = vec![0; spectrum.words()];
                let windows = sequence.codes().windows(spectrum.k());
                windows.filter_map(|w| w.iter().try_fold(0, digit)).for_each(|w| plain[w] += 1);
                assert!(table.dense_row(row) == plain, "{spectrum:?}, row {row}");
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn counts_match_a_plain_count(codes in vec(vec(0..=UNKNOWN, 0..90), 0..300)) {
            let sequences: Vec<_> = codes.into_iter().flat_map(Sequence::from_codes).collect();
            check(&Spectrum::kernel_plus_2(), &sequences);
        }
    }

    #[test]
    fn short_unknown_and_repetitive_sequences_are_counted() {
        let texts = ["", "M", "XXXXXXXX", "MKXXDEDEDEDEX", &"Y".repeat(200_000)];
        let spectra = [("cat-20", 4), ("cat-20", 2), ("cat-4", 9), ("cat-20", 2)]
            .map(|(name, k)| Spectrum::new(name.parse().unwrap(), k).unwrap());
        check(&spectra, &texts.map(|text| text.parse().unwrap()));
        check(&spectra, &[]);
    }
}
