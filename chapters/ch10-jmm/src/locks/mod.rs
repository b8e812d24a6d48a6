//! Locks that live in the mark word for as long as they can, and in one of chapter 3's monitors
//! once a thread has to sleep on them.
//!
//! The mark word or the monitor says *who* has a lock. *How many times* is always on that
//! thread's lock stack, so a contender can inflate a lock without asking its owner anything.

mod bias;
pub mod spin;
mod word;

use std::time::Duration;

use ch03_runtime::heap::MarkWord;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Locks;
use ch03_runtime::thread::{Monitor, Monitors, Owner, World};
use ch03_runtime::{Meta, Slot};
use word::Attempt;
pub use word::Lock;

impl word::Header for Ref<'_> {
    #[inline(always)]
    fn mark(self) -> MarkWord {
        Ref::mark(self)
    }

    #[inline(always)]
    fn replace(self, old: MarkWord, new: MarkWord) -> bool {
        // SAFETY: only `word.rs` calls this, and it is what gives the lock bits their meaning.
        unsafe { self.replace_mark(old, new) }
    }

    #[inline(always)]
    fn with_monitor<R>(self, action: impl FnOnce(&Owner) -> R) -> R {
        action(&Monitor::of(self).expect("only a safepoint can deflate").owner)
    }

    #[inline(always)]
    fn release_monitor(self) {
        Monitor::of(self).expect("only a safepoint can deflate").release();
    }
}

/// Thin locks, with biased locks before them and monitors behind.
pub struct ThinLocks {
    monitors: Monitors,
    bias: bias::Policy,
}

impl ThinLocks {
    /// Locks that are biased or not, as the flags say.
    pub fn from_flags() -> ThinLocks {
        ThinLocks { monitors: Monitors::default(), bias: bias::Policy::from_flags() }
    }

    /// Tries the lock once, and records the hold if there is one.
    #[inline(always)]
    // ANCHOR: attempt
    fn attempt(&self, object: Ref<'_>) -> Attempt {
        let t = object.thread();
        let attempt = word::try_lock(object, t.id(), || self.bias.allows(object));
        if let Attempt::Taken | Attempt::Mine = attempt {
            t.held.push(object, attempt == Attempt::Taken);
        }
        attempt
    }
    // ANCHOR_END: attempt

    fn inflate(&self, t: &mut Thread, object: Handle, cause: &'static str) -> Meta<Monitor> {
        Monitor::of(t.object(object)).unwrap_or_else(|| {
            self.monitors.make_room(t);
            let object = t.object(object);
            self.monitors.inflate(object, cause, |owner, bits| word::inflate(object, owner, bits))
        })
    }
}

impl Locks for ThinLocks {
    fn try_enter(&self, object: Ref<'_>) -> bool {
        matches!(self.attempt(object), Attempt::Taken | Attempt::Mine)
    }

    // ANCHOR: enter
    fn enter(&self, t: &mut Thread, object: Handle) {
        loop {
            match self.attempt(t.object(object)) {
                Attempt::Taken | Attempt::Mine => return,
                Attempt::Reserved => self.bias.revoke(t, object),
                Attempt::Busy => break,
            }
        }
        spin::acquire(&self.inflate(t, object, "contention"), t);
        t.held.push(t.object(object), true);
    }
    // ANCHOR_END: enter

    // ANCHOR: exit
    fn exit(&self, object: Ref<'_>) -> bool {
        let Some(must_unlock) = object.thread().held.pop(object) else { return false };
        if must_unlock {
            word::unlock(object, self.bias.unlocked());
        }
        true
    }
    // ANCHOR_END: exit

    fn holds(&self, object: Ref<'_>) -> bool {
        object.thread().held.contains(object)
    }

    // ANCHOR: wait
    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        bias::make_thin(t, t.object(object));
        let monitor = self.inflate(t, object, "wait");
        monitor.wait(t, timeout, |t, is_called| {
            spin::linger(&monitor, t, timeout, is_called);
            spin::acquire(&monitor, t);
        })
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        // Whoever waits has inflated the lock, so with no monitor there is nobody to wake.
        if let Some(monitor) = Monitor::of(object) {
            monitor.notify(object.thread(), count);
        }
    }
    // ANCHOR_END: wait

    fn clean(&self, world: &World<'_>) {
        self.monitors.deflate(world, self.bias.unlocked());
    }

    fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.monitors.roots(visit);
    }
}
