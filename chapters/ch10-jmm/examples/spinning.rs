//! Step 5: two threads share a lock, holding it briefly and then at length. When does spinning win?

use std::any::Any;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch10_jmm::event::Spun;

/// Spins lost, spins won, and the sum of their budgets.
static TALLY: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];

fn count(event: &dyn Event) {
    if let Some(&Spun { budget, won }) = (event as &dyn Any).downcast_ref() {
        TALLY[usize::from(won)].fetch_add(1, Relaxed);
        TALLY[2].fetch_add(budget, Relaxed);
    }
}

fn work(time: Duration) {
    let start = Instant::now();
    while start.elapsed() < time {}
}

/// Runs the step.
pub fn main() -> ExitCode {
    ch03_runtime::lab::print(ch10_jmm::install(ch03_runtime::vm()).sink(count), |t| {
        let mut report = String::new();
        for micros in [1, 1000] {
            let lock = t.array_from([0_i32]).map(|array| t.global(array))?;
            // ANCHOR: turns
            let hold = Duration::from_micros(micros);
            let take_turns = move |t: &mut Thread| {
                for _ in 0..100_000 / micros {
                    t.synchronized(lock, |_| work(hold));
                    work(hold / 2);
                }
            };
            // ANCHOR_END: turns
            let other = t.vm.spawn(None, take_turns).expect("there is room for a thread");
            take_turns(t);
            t.blocking(|| other.join()).expect("it does not panic");
            let [lost, won, budgets] = TALLY.each_ref().map(|it| it.swap(0, Relaxed));
            let mean = budgets / (won + lost).max(1);
            report += &format!(
                "held for {micros:4} us: won {won:6}, lost {lost:4}, mean budget {mean:4}\n"
            );
        }
        Ok(report)
    })
}
