//! # The smallest heap (measure, about 20 minutes)
//!
//! People who compare collectors give each a multiple of the least heap in which the program will run at all. Find that
//! least heap, with one run more than a binary search needs. `run` starts the program with so many megabytes. A heap is
//! too small if a `java.lang.OutOfMemoryError` is reported, on either stream.
//!
//! The last test measures a program that keeps 20 MB, under three collectors, and prints the answers. Guess them first.
//!
//! - Read:  book/src/ch13/applications.md
//! - Tests: tests/04_smallest_heap.rs
//! - Run:   cargo learn smallest_heap
//! - Stuck: cargo learn hint smallest_heap

use jdk_samples::Output;

/// The fewest megabytes, from 1 to `most`, with which `run` succeeds. If it runs out of memory
/// even with `most`, or fails for any other reason, the error is that run's output.
pub fn smallest_heap(most: u32, mut run: impl FnMut(u32) -> Output) -> Result<u32, Output> {
    todo!("start with {}", run(most))
}

#[path = "tests/04_smallest_heap.rs"]
mod tests;
