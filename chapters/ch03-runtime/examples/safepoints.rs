//! Step 6: audits a bank while its clerks are at work, by stopping the world.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ch03_runtime::lab;
use ch03_runtime::prelude::*;

const CLERKS: usize = 3;
const AUDITS: usize = 200;

static CLOSING_TIME: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    lab::print(ch03_runtime::vm(), report)
}

// ANCHOR: clerk
/// Moves money from one account to another, for as long as the bank is open.
fn clerk(t: &mut Thread, bank: Handle, desk: usize) {
    while !CLOSING_TIME.load(Relaxed) {
        let accounts = t.object(bank).elements::<i64>();
        let (from, to) = (&accounts[2 * desk], &accounts[2 * desk + 1]);
        from.set(from.get() - 1);
        // Just here, a coin is missing.
        to.set(to.get() + 1);
        t.poll();
    }
}

fn books_balance(t: &Thread, bank: Handle) -> bool {
    t.to_vec::<i64>(bank).into_iter().sum::<i64>() == 0
}
// ANCHOR_END: clerk

/// How many of the audits found every coin.
pub fn report(t: &mut Thread) -> Result<String> {
    let bank = t.array_from([0_i64; 2 * CLERKS]).map(|bank| t.global(bank))?;
    let hire = |desk| t.vm.spawn(None, move |t| clerk(t, bank, desk)).expect("a thread can start");
    let clerks: Vec<_> = (0..CLERKS).map(hire).collect();
    while t.to_vec::<i64>(bank).contains(&0) {
        t.blocking(std::thread::yield_now); // until all are at work
    }
    // ANCHOR: audit
    let mut audit = || t.stop_the_world(|world| books_balance(world.current(), bank));
    let passed = (0..AUDITS).filter(|_| audit()).count();
    // ANCHOR_END: audit
    CLOSING_TIME.store(true, Relaxed);
    t.blocking(|| clerks.into_iter().for_each(|clerk| _ = clerk.join()));
    Ok(format!("{CLERKS} clerks at work, and the books balanced in {passed} of {AUDITS} audits\n"))
}
