//! # The bystanders (bug, about 20 minutes)
//!
//! A health check restarts a server when more than half of its workers can never run again. Last night all
//! two hundred hung, and the check counted two. Make it count them all. It runs every second on a VM that
//! may have very many threads, so it must take time in proportion to their number.
//!
//! - Read:  book/src/ch12/deadlocks.md
//! - Tests: tests/03_bystanders.rs
//! - Run:   cargo learn bystanders
//! - Stuck: cargo learn hint bystanders

/// The threads that can never run again, in order. `waits_for[thread]` is the thread that holds the
/// lock which it wants, if it wants one.
pub fn stuck(waits_for: &[Option<usize>]) -> Vec<usize> {
    let mut stuck = ch12_tools::threads::deadlock::cycles(waits_for).concat();
    stuck.sort();
    stuck
}

#[path = "tests/03_bystanders.rs"]
mod tests;
