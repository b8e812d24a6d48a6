//! # How long to spin (measure, about 20 minutes)
//!
//! Put a price on spinning. Then find the best fixed budget for a record of waits, and a budget that is
//! never far wrong with no record at all. The last test uses your prices to measure the chapter's adaptive
//! rule against the best fixed budget, on a lock whose habits change.
//!
//! - Read:  book/src/ch10/spinning.md
//! - Tests: tests/04_best_budget.rs
//! - Run:   cargo learn best_budget
//! - Stuck: cargo learn hint best_budget

/// What a thread pays, in nanoseconds of processor time, for a lock that will be free after `wait`.
/// It spins for up to `budget`. If that is not enough it then sleeps, which costs `sleep` more.
pub fn cost(wait: u64, budget: u64, sleep: u64) -> u64 {
    todo!("the cost of waiting {wait} with a budget of {budget}, if sleeping costs {sleep}")
}

/// The budget under which these waits would have cost least in total. Of equals, the smallest.
pub fn best_budget(waits: &[u64], sleep: u64) -> u64 {
    todo!("the best budget for {waits:?}, if sleeping costs {sleep}")
}

/// A budget that, whatever the wait, never costs more than twice what a thread would have paid
/// that knew the wait in advance.
pub fn safe_budget(sleep: u64) -> u64 {
    todo!("a safe budget, if sleeping costs {sleep}")
}

#[path = "tests/04_best_budget.rs"]
mod tests;
