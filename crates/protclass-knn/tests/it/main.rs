//! The search against measuring every pair, and the rules of the vote.

mod nearest;
mod votes;
