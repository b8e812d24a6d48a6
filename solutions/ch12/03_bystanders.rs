//! Solution: all the threads that a deadlock has stopped for good.

/// The threads that can never run again, in order. `waits_for[thread]` is the thread that holds the
/// lock which it wants, if it wants one.
pub fn stuck(waits_for: &[Option<usize>]) -> Vec<usize> {
    // SOLUTION
    let mut waiters = vec![Vec::new(); waits_for.len()];
    for (thread, owner) in waits_for.iter().enumerate() {
        owner.inspect(|&owner| waiters[owner].push(thread));
    }
    // Whoever waits for a thread that will finish will get its turn.
    let mut free: Vec<_> = (0..waits_for.len()).filter(|&it| waits_for[it].is_none()).collect();
    let mut is_stuck = vec![true; waits_for.len()];
    while let Some(thread) = free.pop() {
        is_stuck[thread] = false;
        free.append(&mut waiters[thread]);
    }
    (0..waits_for.len()).filter(|&thread| is_stuck[thread]).collect()
    // STARTER
    // let mut stuck = ch12_tools::threads::deadlock::cycles(waits_for).concat();
    // stuck.sort();
    // stuck
    // END
}

#[path = "../../exercises/ch12/tests/03_bystanders.rs"]
mod tests;
