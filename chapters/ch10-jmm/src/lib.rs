//! Chapter 10: what threads may see of each other's work, and the locks that let them see it.
//!
//! # Invariants
//!
//! - A thread holds an object's lock exactly when the object is on its lock stack, unless the
//!   thread is inside `wait`.
//! - Locking changes only the state and the top bits of a mark word, never the hash or the age.
//! - An object that has lost its bias, or has had any other kind of lock, is never biased again.
//! - The race detector may take two accesses to be ordered when they are not, and so miss a race.
//!   It errs that way so that what it does report is real.
//!
//! # Reading order
//!
//! 1. `litmus/`: all that a tiny program can do, under three models of memory.
//! 2. Chapter 3's `order.rs`: Java's model, as Rust's orderings.
//! 3. `race/`: vector clocks, what they remember of each variable, and where the edges come from.
//! 4. `locks/`: `word.rs` first, then `mod.rs`, `spin.rs` and `bias.rs`.

pub mod event;
pub mod litmus;
pub mod locks;
pub mod race;

use ch03_runtime::event::MonitorChanged;
use ch03_runtime::seam::Locks;
use ch03_runtime::thread::PlainMonitors;
use ch03_runtime::{VmBuilder, flags};

flags! { FLAGS:
    USE_BIASED_LOCKING: bool = "UseBiasedLocking", false,
        "Reserves each object for the first thread that locks it, until another wants it.";
    BIASED_LOCKING_BULK_REVOKE_THRESHOLD: usize = "BiasedLockingBulkRevokeThreshold", 40,
        "The revocations after which all the objects of a class lose their bias at once.";
    USE_HEAVY_MONITORS: bool = "UseHeavyMonitors", false,
        "Gives a monitor to every object that is locked.";
    MAX_MONITOR_SPINS: usize = "MaxMonitorSpins", 1024,
        "The most pauses for which a thread waits for a monitor before it sleeps; 0 never spins.";
    DETECT_RACES: bool = "DetectRaces", false,
        "Reports the data races in the program's own fields and arrays. It only interprets.";
}

// ANCHOR: vm
/// Makes the locks that the flags ask for.
fn locks() -> Box<dyn Locks> {
    let locks: Box<dyn Locks> = match USE_HEAVY_MONITORS.get() {
        true => Box::new(PlainMonitors::default()),
        false => Box::new(locks::ThinLocks::from_flags()),
    };
    if DETECT_RACES.get() { race::watch(locks) } else { locks }
}

/// Gives this chapter's parts to any VM, even one that runs no code.
pub fn install(vm: VmBuilder) -> VmBuilder {
    let tags = [MonitorChanged::TAGS, event::Revoked::TAGS, event::Spun::TAGS];
    vm.locks(locks).with_flags(FLAGS).with_log_tags(&tags).on_exit(race::print_summary)
}

/// The VM so far: a lock costs it no memory until threads fight over it.
pub fn vm() -> VmBuilder {
    install(ch09_collectors::vm())
}
// ANCHOR_END: vm
