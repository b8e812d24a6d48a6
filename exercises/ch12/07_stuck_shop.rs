//! # The stuck shop (lab, about 25 minutes)
//!
//! A shop hangs, in the morning for one reason and in the evening for another. A failing test prints its command.
//! Run that with `stay` on the end, give the process's number to `jstack`, and read the cycle before you read the
//! code. Then mend `Shelf`.
//!
//! Locks may not simply go: the race detector is watching. Shelves that have nothing to do with each other must
//! still work side by side, and the screen must never show a count that was already old when its turn came.
//!
//! - Read:  book/src/ch12/deadlocks.md
//! - Tests: tests/07_stuck_shop.rs
//! - Run:   cargo learn stuck_shop
//! - Stuck: cargo learn hint stuck_shop

/// The class `Shelf`.
pub const SOURCE: &str = include_str!("07_stuck_shop.java");

#[path = "tests/07_stuck_shop.rs"]
mod tests;
