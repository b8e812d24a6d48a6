//! # The worst tenth of a second (warm-up, about 15 minutes)
//!
//! A request does not care whether it was held up by one pause or by five. Given the pauses of a run,
//! find the most time that they took out of any window of a given length. Each `Pause` has the moment
//! of its `end` and its length in `millis`. They are in order, and do not overlap.
//!
//! - Read:  book/src/ch09/logs.md
//! - Tests: tests/01_worst_window.rs
//! - Run:   cargo learn worst_window
//! - Stuck: cargo learn hint worst_window

use ch09_collectors::lab::Pause;

/// The most milliseconds of pause in any `window` milliseconds. A pause that is partly inside the
/// window counts for that part.
pub fn worst_window(pauses: &[Pause], window: f64) -> f64 {
    todo!("find the worst {window} ms among {} pauses", pauses.len())
}

#[path = "tests/01_worst_window.rs"]
mod tests;
