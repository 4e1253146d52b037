//! The arithmetic of the encoder.
//!
//! Every buffer is a list of [`Lanes`], with one token (or one output of a weight matrix) in each
//! lane. Norms, softmax and quantisation then work lane by lane, so that their results don't
//! depend on the width of the processor's vectors.

mod attention;
mod lanes;
mod linear;
mod norm;
mod product;
mod quantise;
mod rotary;
mod softmax;

pub(crate) use attention::attend;
pub(crate) use lanes::{LANES, Lanes};
pub(crate) use linear::{Finish, Linear};
pub(crate) use norm::Norm;
pub(crate) use product::GROUP;
pub(crate) use rotary::Rotary;
