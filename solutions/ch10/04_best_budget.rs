//! Solution: what spinning costs, and the best that a fixed budget can do.

/// What a thread pays, in nanoseconds of processor time, for a lock that will be free after `wait`.
/// It spins for up to `budget`. If that is not enough it then sleeps, which costs `sleep` more.
pub fn cost(wait: u64, budget: u64, sleep: u64) -> u64 {
    // SOLUTION
    if wait <= budget { wait } else { budget + sleep }
    // STARTER
    // todo!("the cost of waiting {wait} with a budget of {budget}, if sleeping costs {sleep}")
    // END
}

/// The budget under which these waits would have cost least in total. Of equals, the smallest.
pub fn best_budget(waits: &[u64], sleep: u64) -> u64 {
    // SOLUTION
    let total = |budget| waits.iter().map(|&wait| cost(wait, budget, sleep)).sum::<u64>();
    waits.iter().copied().chain([0]).min_by_key(|&budget| (total(budget), budget)).unwrap_or(0)
    // STARTER
    // todo!("the best budget for {waits:?}, if sleeping costs {sleep}")
    // END
}

/// A budget that, whatever the wait, never costs more than twice what a thread would have paid
/// that knew the wait in advance.
pub fn safe_budget(sleep: u64) -> u64 {
    // SOLUTION
    sleep
    // STARTER
    // todo!("a safe budget, if sleeping costs {sleep}")
    // END
}

#[path = "../../exercises/ch10/tests/04_best_budget.rs"]
mod tests;
