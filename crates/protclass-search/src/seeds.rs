//! Spaced seeds, and the fingerprints of the residues around them.

use protclass_seq::{UNKNOWN, code_of};

/// The offsets of the residues that make up a seed.
pub(crate) type Shape = [usize; 4];

const SEED_CLASSES: [&str; 13] =
    ["A", "C", "DN", "EQ", "FY", "G", "H", "IV", "KR", "LM", "P", "ST", "W"];
/// Unknown residues have a class of their own, which queries never index.
const RADIX: u16 = SEED_CLASSES.len() as u16 + 1;
pub(crate) const KEY_COUNT: usize = (RADIX as usize).pow(4);

/// Two bits a residue, annealed so that homologues differ in as few as they can beside chance.
const FINGERPRINT_CLASSES: [&str; 4] = ["DEKNQR", "AGST", "FHPWY", "CILMV"];
/// A fingerprint covers 32 residues, of which this many are at or after the start of the seed.
const LOOKAHEAD: usize = 20;

const SEED_CLASS: [u8; 32] = class_table(&SEED_CLASSES, RADIX as u8 - 1);
const FINGERPRINT_CLASS: [u8; 32] = class_table(&FINGERPRINT_CLASSES, 0);

const fn class_table(classes: &[&str], unknown: u8) -> [u8; 32] {
    let mut table = [unknown; 32];
    let mut class = 0;
    while class < classes.len() {
        let mut letters = classes[class].as_bytes();
        while let [letter, rest @ ..] = letters {
            table[code_of(*letter) as usize] = class as u8;
            letters = rest;
        }
        class += 1;
    }
    table
}

/// One sequence, recoded for seeding. Its buffers are used again for the next.
#[derive(Debug, Default)]
pub(crate) struct Seeder {
    classes: Vec<u8>,
    keys: Vec<u16>,
}

impl Seeder {
    /// The key of the seed at each position where the shape fits.
    #[inline(always)]
    pub(crate) fn keys(&mut self, codes: &[u8], shape: Shape) -> &[u16] {
        self.classes.clear();
        self.classes.extend(codes.iter().map(|&code| SEED_CLASS[usize::from(code & 31)]));
        self.keys.clear();
        let [a, b, c, d] = shape.map(|offset| self.classes.get(offset..).unwrap_or_default());
        self.keys.extend(a.iter().zip(b).zip(c).zip(d).map(|(((&a, &b), &c), &d)| {
            ((u16::from(a) * RADIX + u16::from(b)) * RADIX + u16::from(c)) * RADIX + u16::from(d)
        }));
        &self.keys
    }
}

/// The fingerprint at each position.
#[inline(always)]
pub(crate) fn fingerprints(codes: &[u8]) -> impl Iterator<Item = u64> {
    let bits_at = |at: usize| {
        u64::from(FINGERPRINT_CLASS[usize::from(codes.get(at).unwrap_or(&UNKNOWN) & 31)])
    };
    let mut window = (0..LOOKAHEAD - 1).fold(0, |window, at| window << 2 | bits_at(at));
    (0..codes.len()).map(move |at| {
        window = window << 2 | bits_at(at + LOOKAHEAD - 1);
        window
    })
}

/// A seed, and where it is.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Seed {
    pub(crate) fingerprint: u64,
    pub(crate) place: u32,
    pub(crate) key: u16,
}

/// Seeds in order of key, with each bucket's fingerprints side by side.
#[derive(Debug, Default)]
pub(crate) struct SeedTable {
    starts: Vec<u32>,
    pub(crate) fingerprints: Vec<u64>,
    pub(crate) places: Vec<u32>,
}

impl SeedTable {
    /// Fingerprints can be read this far past the last bucket.
    pub(crate) const PADDING: usize = 32;

    /// Replaces the contents. Seeds with the same key keep their order.
    pub(crate) fn fill(&mut self, seeds: &[Seed]) {
        self.starts.clear();
        self.starts.resize(KEY_COUNT + 2, 0);
        for seed in seeds {
            self.starts[usize::from(seed.key) + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.fingerprints.resize(seeds.len() + Self::PADDING, 0);
        self.places.resize(seeds.len(), 0);
        for seed in seeds {
            let next = &mut self.starts[usize::from(seed.key) + 1];
            self.fingerprints[*next as usize] = seed.fingerprint;
            self.places[*next as usize] = seed.place;
            *next += 1;
        }
    }

    #[inline(always)]
    pub(crate) fn bucket(&self, key: usize) -> std::ops::Range<usize> {
        self.starts[key] as usize..self.starts[key + 1] as usize
    }
}
