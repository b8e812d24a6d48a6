//! # Three fences (warm-up, about 10 minutes)
//!
//! This litmus test is correct under sequential consistency, and nowhere else. Add `fence` lines, and
//! change nothing else, so that under every model the two threads are never both in the kitchen, and
//! thread 1 never sees `wants0` without the note. Three are enough, and the tests allow no more.
//!
//! - Read:  book/src/ch10/reordering.md
//! - Tests: tests/01_fences.rs
//! - Run:   cargo learn fences
//! - Stuck: cargo learn hint fences

/// Each thread says that it wants the kitchen, and goes in if the other does not. Thread 0 also
/// leaves a note first, which thread 1 reads if it finds the kitchen wanted.
pub const KITCHEN: &str = concat!(
    "shared note wants0 wants1 in0 in1\n",
    "thread
        note = 1
        wants0 = 1
        a = wants1
        if a == 0 {
            in0 = 1
        }
    thread
        wants1 = 1
        b = wants0
        if b == 0 {
            in1 = 1
        }
        read = note
    ",
    "watch in0 in1 b read",
);

#[path = "tests/01_fences.rs"]
mod tests;
