//! # How many fit? (measure, about 15 minutes)
//!
//! A cache holds buffers of one megabyte, in a heap of 64. How many can it have under G1? Guess, and then find
//! out in two ways.
//!
//! `measure` allocates until the VM refuses, and must leave the heap fit to be measured again. `predict` works
//! the answer out. The last test holds one against the other, and prints what share of the heap held data.
//!
//! - Read:  book/src/ch09/errands.md
//! - Tests: tests/07_how_many_fit.rs
//! - Run:   cargo learn how_many_fit
//! - Stuck: cargo learn hint how_many_fit

use ch03_runtime::prelude::*;

/// How many `byte[]`s of this length the heap can hold at once. Afterwards they are all garbage,
/// and no exception is pending.
pub fn measure(t: &mut Thread, length: i32) -> usize {
    let byte = t.vm.primitive(BasicType::Byte);
    todo!("fill the heap with arrays of {length} {byte}s")
}

/// How many of them should fit under G1, if they are humongous and nothing else is alive.
pub fn predict(heap: usize, region: usize, length: usize) -> usize {
    todo!("share {heap} bytes, in regions of {region}, among arrays of {length}")
}

#[path = "tests/07_how_many_fit.rs"]
mod tests;
