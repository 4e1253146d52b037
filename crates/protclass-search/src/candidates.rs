//! Keeps the most promising targets of each query while the database streams past.

use std::{
    cmp::Reverse,
    sync::{Arc, Mutex, PoisonError},
};

use protclass_seq::Protein;
use rayon::prelude::*;

use crate::chain::Chain;

/// A database protein. It stays in memory only while a shortlist holds it.
#[derive(Debug, Clone)]
pub(crate) struct Target {
    pub(crate) index: usize,
    pub(crate) group: usize,
    pub(crate) protein: Arc<Protein>,
}

impl Target {
    pub(crate) fn codes(&self) -> &[u8] {
        self.protein.sequence.codes()
    }
}

#[derive(Debug)]
pub(crate) struct Candidate {
    pub(crate) target: Target,
    pub(crate) chain: Chain,
}

/// The best candidates of each query in each group. They don't depend on the order of the offers.
#[derive(Debug)]
pub(crate) struct Shortlists {
    lists: Vec<Mutex<Vec<Shortlist>>>,
    len: usize,
}

#[derive(Debug)]
struct Shortlist {
    group: usize,
    /// A lower score can no longer be among the best.
    floor: i32,
    candidates: Vec<Candidate>,
}

impl Shortlists {
    pub(crate) fn new(queries: usize, len: usize) -> Self {
        Self { lists: (0..queries).map(|_| Mutex::default()).collect(), len }
    }

    pub(crate) fn offer(&self, query: usize, target: &Target, chain: Chain) {
        let mut lists = self.lists[query].lock().unwrap_or_else(PoisonError::into_inner);
        let at =
            lists.binary_search_by_key(&target.group, |list| list.group).unwrap_or_else(|at| {
                lists.insert(
                    at,
                    Shortlist { group: target.group, floor: 0, candidates: Vec::new() },
                );
                at
            });
        let list = &mut lists[at];
        if chain.score >= list.floor {
            list.candidates.push(Candidate { target: target.clone(), chain });
            if list.candidates.len() > self.len.saturating_add(self.len / 4) {
                list.keep_best(self.len);
                list.floor = list.candidates[self.len - 1].chain.score;
            }
        }
    }

    /// For each query and group, the candidates, best first.
    pub(crate) fn into_sorted(self) -> impl IndexedParallelIterator<Item = Vec<Vec<Candidate>>> {
        self.lists.into_par_iter().map(move |lists| {
            let lists = lists.into_inner().unwrap_or_else(PoisonError::into_inner);
            let sorted = |mut list: Shortlist| {
                list.keep_best(self.len);
                list.candidates
            };
            lists.into_iter().map(sorted).collect()
        })
    }
}

impl Shortlist {
    fn keep_best(&mut self, len: usize) {
        self.candidates.sort_by_key(|each| (Reverse(each.chain.score), each.target.index));
        self.candidates.truncate(len);
    }
}
