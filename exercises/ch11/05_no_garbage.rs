//! # No garbage (lab, about 25 minutes)
//!
//! A racing game does its physics with an immutable `Vec`. Its author has read that escape analysis makes
//! such objects free, and wonders why the collector is so busy.
//!
//! Change `Cart`, in the Java file, so that 400,000 steps need no collection. It must give the same
//! answers, tell the `Radar` of the same velocities, and go on using `Vec` for its arithmetic. You cannot
//! change the VM's flags. The failing test prints the graph of `step`, and what was decided about each call.
//!
//! - Read:  book/src/ch11/escape.md
//! - Tests: tests/05_no_garbage.rs
//! - Run:   cargo learn no_garbage
//! - Stuck: cargo learn hint no_garbage

/// The class `Cart`.
pub const SOURCE: &str = include_str!("05_no_garbage.java");

#[path = "tests/05_no_garbage.rs"]
mod tests;
