//! Adaptive spinning. Sleeping and being woken costs microseconds, and most locks are held for
//! less, so a thread first waits on its feet. Each monitor remembers whether that has been paying.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::available_parallelism;
use std::time::Duration;

use ch03_runtime::Thread;
use ch03_runtime::thread::Monitor;

use crate::event::Spun;

/// The budget of a new monitor, in pauses.
const FIRST: u32 = 256;
/// A monitor that never spun at all could not find out that times had changed.
const LEAST: u32 = 16;
/// After a waiter has spun in vain, this many go straight to sleep.
const REST: u32 = 64;

/// The largest budget. On one processor the owner cannot run while we spin, so there it is zero.
static MOST: LazyLock<u32> = LazyLock::new(|| {
    let is_alone = available_parallelism().is_ok_and(|count| count.get() == 1);
    if is_alone { 0 } else { crate::MAX_MONITOR_SPINS.get().min(1 << 30) as u32 }
});

// ANCHOR: adapt
/// The budget that follows a spin.
pub fn adapt(budget: u32, won: bool) -> u32 {
    if won { budget * 2 } else { (budget / 2).max(LEAST) }
}

/// Takes a monitor's lock, by spinning if it can and by sleeping if it must.
pub(super) fn acquire(monitor: &Monitor, t: &mut Thread) {
    if monitor.owner.try_acquire(t.id()) {
        return;
    }
    let learnt = monitor.spins.load(Relaxed);
    let budget = if learnt == 0 { FIRST } else { learnt }.min(*MOST);
    if budget > 0 {
        let won = spin(t, budget, || monitor.owner.get() == 0 && monitor.owner.try_acquire(t.id()));
        monitor.spins.store(adapt(budget, won), Relaxed);
        t.vm.emit(|| Spun { budget, won });
        if won {
            return;
        }
    }
    monitor.acquire(t);
}
// ANCHOR_END: adapt

// ANCHOR: linger
/// Waits for a notification, at first on its feet unless that has failed lately.
pub(super) fn linger(
    monitor: &Monitor,
    t: &mut Thread,
    timeout: Option<Duration>,
    is_called: &dyn Fn() -> bool,
) {
    match monitor.sleeps.load(Relaxed) {
        0 if spin(t, *MOST, is_called) => return,
        0 => monitor.sleeps.store(REST, Relaxed),
        sleeps => monitor.sleeps.store(sleeps - 1, Relaxed),
    }
    t.sleep_until(timeout, is_called);
}
// ANCHOR_END: linger

// ANCHOR: spin
fn spin(t: &Thread, budget: u32, attempt: impl Fn() -> bool) -> bool {
    let (mut spent, mut gap) = (0, LEAST);
    // A thread that spins is not at a safepoint, so it gives up if the world is to stop.
    while spent < budget && !t.must_poll() {
        (0..gap).for_each(|_| std::hint::spin_loop());
        if attempt() {
            return true;
        }
        // Each look takes the word out of the owner's cache, so we look less and less often.
        spent += gap;
        gap = (gap * 2).min(budget.saturating_sub(spent));
    }
    false
}
// ANCHOR_END: spin
