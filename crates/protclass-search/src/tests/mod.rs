//! Made-up proteins, and plainly right versions of the fast code.

mod kernels;
mod searches;

use protclass_seq::{Protein, Sequence};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Hit, Operation, scoring::score};

/// Letters in about their natural proportions.
const ORDINARY: &str = "AAAACDDDEEEFFGGGGHIIIKKKLLLLLMNNPPQQRRRSSSTTTVVVWYY";

struct Maker(ChaCha8Rng);

impl Maker {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn drawn_from(&mut self, letters: &str, len: usize) -> Sequence {
        let pool: Sequence = letters.parse().unwrap();
        sequence((0..len).map(|_| pool.codes()[self.0.random_range(0..pool.len())]))
    }

    fn protein(&mut self, len: usize) -> Sequence {
        self.drawn_from(ORDINARY, len)
    }

    /// A copy with a share of the residues redrawn, and a short gap every 60 or so.
    fn relative(&mut self, parent: &Sequence, redrawn: f64) -> Sequence {
        let (mut codes, mut rest) = (Vec::new(), parent.codes().iter());
        while let Some(&code) = rest.next() {
            let len = self.0.random_range(1..6);
            match self.0.random_range(0..120) {
                0 => codes.extend(self.protein(len).codes()),
                1 => drop(rest.nth(len)),
                _ if self.0.random_bool(redrawn) => codes.extend(self.protein(1).codes()),
                _ => codes.push(code),
            }
        }
        sequence(codes)
    }
}

fn sequence(codes: impl IntoIterator<Item = u8>) -> Sequence {
    Sequence::from_codes(codes).unwrap()
}

fn named(sequences: &[Sequence]) -> impl Iterator<Item = Protein> + Send {
    sequences.iter().enumerate().map(|(at, each)| Protein::new(format!("t{at}"), each.clone()))
}

/// Gotoh's recurrences over the cells whose diagonal is allowed.
fn smith_waterman(query: &[u8], target: &[u8], allowed: impl Fn(isize) -> bool) -> i32 {
    let mut h = vec![vec![0; target.len() + 1]; query.len() + 1];
    let (mut e, mut f, mut best) = (h.clone(), h.clone(), 0);
    for i in 1..=query.len() {
        for j in (1..=target.len()).filter(|&j| allowed(i as isize - j as isize)) {
            e[i][j] = (e[i - 1][j] - 1).max(h[i - 1][j] - 12);
            f[i][j] = (f[i][j - 1] - 1).max(h[i][j - 1] - 12);
            let matched = h[i - 1][j - 1] + score(query[i - 1], target[j - 1]);
            h[i][j] = matched.max(e[i][j]).max(f[i][j]).max(0);
            best = best.max(h[i][j]);
        }
    }
    best
}

/// Checks that a hit's alignment is of these sequences, and earns its score and identity.
fn assert_consistent(hit: &Hit, query: &Sequence, target: &Sequence) {
    let alignment = &hit.alignment;
    let positions = alignment.columns().filter_map(|column| column.0);
    assert!(positions.eq(alignment.query_range.clone()));
    let residues: Vec<_> = alignment.columns().filter_map(|column| column.1).collect();
    assert_eq!(residues, target.codes()[alignment.target_range.clone()]);

    let pairs: i32 = alignment.pairs().map(|(at, code)| score(query.codes()[at], code)).sum();
    let gaps = alignment.operations.iter().map(|operation| match *operation {
        Operation::Match(_) => 0,
        Operation::Insertion(len) | Operation::Deletion(len) => 11 + len as i32,
    });
    assert_eq!(pairs - gaps.sum::<i32>(), hit.score);

    let [top, bottom] = alignment.rows(query);
    let identical = top.chars().zip(bottom.chars()).filter(|&(a, b)| a == b && a != 'X').count();
    assert_eq!(hit.identity, identical as f32 / top.len() as f32);
}
