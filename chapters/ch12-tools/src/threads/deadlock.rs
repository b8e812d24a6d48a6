//! Finding deadlocks. A thread waits for one lock at most, and a lock has one owner at most, so
//! from any thread there is only one path to follow. A deadlock is a path that meets itself.

use ch03_runtime::Thread;
use ch03_runtime::thread::Status;

use super::Snapshot;

// ANCHOR: cycles
/// The cycles among threads of which each waits for the one that `waits_for` names, if any.
pub fn cycles(waits_for: &[Option<usize>]) -> Vec<Vec<usize>> {
    let (mut is_seen, mut cycles) = (vec![false; waits_for.len()], Vec::new());
    for start in 0..waits_for.len() {
        let (mut path, mut next) = (Vec::new(), Some(start));
        while let Some(thread) = next.filter(|&thread| !is_seen[thread]) {
            is_seen[thread] = true;
            path.push(thread);
            next = waits_for[thread];
        }
        // If we have run into an earlier path, whatever it leads to has been reported.
        if let Some(entrance) = path.iter().position(|&thread| Some(thread) == next) {
            cycles.push(path.split_off(entrance));
        }
    }
    cycles
}
// ANCHOR_END: cycles

/// The deadlocks in a snapshot, as indexes into it: those of monitors, and if `parked_too` those
/// that involve `java.util.concurrent` locks.
pub fn find(t: &Thread, all: &[Snapshot], parked_too: bool) -> Vec<Vec<usize>> {
    let oop = |thread| t.get(thread).map(|it| it.oop());
    let index: rustc_hash::FxHashMap<_, _> = all.iter().map(|it| oop(it.thread)).zip(0..).collect();
    // ANCHOR: edges
    // A thread in `Object.wait` wants a notification, which any thread could give.
    let is_stuck = |it: &Snapshot| it.status == Status::Blocked || parked_too && it.is_parked();
    let owner = |it: &Snapshot| index.get(&oop(it.wanted_from)).copied().filter(|_| is_stuck(it));
    let mut found = cycles(&all.iter().map(owner).collect::<Vec<_>>());
    // ANCHOR_END: edges
    found.retain(|cycle| cycle.len() > 1);
    found
}
