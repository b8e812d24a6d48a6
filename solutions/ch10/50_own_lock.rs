//! A thin lock of your own, on which the JDK will boot.
//!
//! Unlike the chapter's, it never inflates. All that is known of a lock is in the 26 bits at the top
//! of the mark word, and a thread that must sleep leaves its name on one list for the whole VM.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use ch03_runtime::Slot;
use ch03_runtime::heap::LockState;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Locks;
use ch03_runtime::thread::{Peer, Status, World};
use parking_lot::Mutex;

/// Every object's lock.
#[derive(Default)]
pub struct WordLocks {
    // SOLUTION 3
    /// Every thread that is asleep for any object, earliest first.
    sleepers: Mutex<Vec<Arc<Sleeper>>>,
    // STARTER
    // // You need no fields until stage 3.
    // END
}

// SOLUTION 1
/// The bits that hold the owner's number. They are zero if the lock is free, and so are the rest.
const OWNER: u32 = (1 << 22) - 1;
// SOLUTION 2
/// One more hold than the first, and the three bits that count those.
const AGAIN: u32 = 1 << 22;
const COUNT: u32 = 7 * AGAIN;
// END
// SOLUTION 3
/// Whoever frees the lock must look at the list of sleepers.
const WANTED: u32 = 1 << 25;
// END

fn bits(object: Ref<'_>) -> u32 {
    object.mark().lock(LockState::Thin).unwrap_or(0)
}

/// Changes the lock's bits in one step, unless `change` declines. It returns what they were.
fn update(object: Ref<'_>, change: impl Fn(u32) -> Option<u32>) -> Option<u32> {
    loop {
        let mark = object.mark();
        let old = mark.lock(LockState::Thin).unwrap_or(0);
        let new = change(old)?;
        let state = if new == 0 { LockState::Unlocked } else { LockState::Thin };
        // SAFETY: only the lock changes, and it is never given a state that names a monitor.
        if unsafe { object.replace_mark(mark, mark.with_lock(state, new)) } {
            return Some(old);
        }
    }
}

// SOLUTION 3
/// What a thread is asleep for.
#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Lock,
    // SOLUTION 4
    Notification,
    // END
}

struct Sleeper {
    /// A global handle, since the object may move.
    object: Handle,
    wish: Wish,
    peer: Arc<Peer>,
    /// Whether another thread has taken it off the list.
    is_called: AtomicBool,
}

impl Sleeper {
    fn new(t: &Thread, object: Handle, wish: Wish) -> Arc<Sleeper> {
        let (object, peer) = (t.global(object), t.peer.clone());
        Arc::new(Sleeper { object, wish, peer, is_called: false.into() })
    }
}

impl WordLocks {
    /// Wakes the first `count` of the threads that have this wish of this object.
    fn wake(&self, object: Ref<'_>, wish: Wish, count: usize) {
        let is_meant = |it: &mut Arc<Sleeper>| {
            it.wish == wish && object.thread().object(it.object).oop() == object.oop()
        };
        for sleeper in self.sleepers.lock().extract_if(.., is_meant).take(count) {
            sleeper.is_called.store(true, SeqCst);
            sleeper.peer.wakeup.unpark();
        }
    }
}

// END
// END
impl Locks for WordLocks {
    fn try_enter(&self, object: Ref<'_>) -> bool {
        // SOLUTION 1
        // SOLUTION 2
        if self.holds(object) {
            if update(object, |bits| (bits & COUNT != COUNT).then_some(bits + AGAIN)).is_none() {
                object.thread().held.push(object, false);
            }
            return true;
        }
        // END
        update(object, |bits| (bits == 0).then_some(object.thread().id())).is_some()
        // STARTER
        // todo!("stage 1: lock the object whose word is {:x?}", object.mark())
        // END
    }

    fn exit(&self, object: Ref<'_>) -> bool {
        // SOLUTION 1
        if !self.holds(object) {
            return false;
        }
        // SOLUTION 2
        let count_down = |bits: u32| (bits & COUNT != 0).then(|| bits - AGAIN);
        if object.thread().held.pop(object).is_some() || update(object, count_down).is_some() {
            return true;
        }
        // END
        // SOLUTION 3
        if update(object, |_| Some(0)).is_some_and(|bits| bits & WANTED != 0) {
            self.wake(object, Wish::Lock, usize::MAX);
        }
        // STARTER
        // update(object, |_| Some(0));
        // END
        true
        // STARTER
        // todo!("stage 1: unlock the object whose word is {:x?}", object.mark())
        // END
    }

    fn holds(&self, object: Ref<'_>) -> bool {
        // SOLUTION 1
        bits(object) & OWNER == object.thread().id()
        // STARTER
        // todo!("stage 1: read {:x?}", object.mark())
        // END
    }

    fn enter(&self, t: &mut Thread, object: Handle) {
        // SOLUTION 3
        while !self.try_enter(t.object(object)) {
            // The owner, once it has seen the bit, cannot read the list until we are on it.
            let mut sleepers = self.sleepers.lock();
            if update(t.object(object), |bits| (bits != 0).then_some(bits | WANTED)).is_none() {
                continue;
            }
            let me = Sleeper::new(t, object, Wish::Lock);
            sleepers.push(me.clone());
            drop(sleepers);
            t.with_status(Status::Blocked, |t| {
                while !me.is_called.load(SeqCst) {
                    t.blocking(|| me.peer.wakeup.park(None));
                }
            });
            t.delete(me.object);
        }
        // STARTER
        // if !self.try_enter(t.object(object)) {
        //     todo!("stage 3: wait for the lock")
        // }
        // END
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        // SOLUTION 4
        let me = Sleeper::new(t, object, Wish::Notification);
        self.sleepers.lock().push(me.clone());
        let mut depth = 0;
        while self.exit(t.object(object)) {
            depth += 1;
        }
        let status = if timeout.is_some() { Status::TimedWaiting } else { Status::Waiting };
        t.with_status(status, |t| t.sleep_until(timeout, || me.is_called.load(SeqCst)));
        self.sleepers.lock().retain(|other| !Arc::ptr_eq(other, &me));
        t.delete(me.object);
        (0..depth).for_each(|_| self.enter(t, object));
        me.is_called.load(SeqCst)
        // STARTER
        // todo!("stage 4: have thread {} wait on {object:?} for {timeout:?}", t.id())
        // END
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        // SOLUTION 4
        self.wake(object, Wish::Notification, count);
        // STARTER
        // todo!("stage 4: wake {count} of those that wait on {:?}", object.oop())
        // END
    }

    // There are no monitors to take back, and global handles are roots already.
    fn clean(&self, _: &World<'_>) {}

    fn roots(&self, _: &mut dyn FnMut(&Slot)) {}
}

#[path = "../../exercises/ch10/tests/50_own_lock.rs"]
mod tests;
