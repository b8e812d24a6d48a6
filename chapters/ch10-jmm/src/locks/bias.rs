//! Biased locking: an object is reserved for the first thread that locks it, which from then on
//! needs no atomic instruction. Any other thread must stop the world to undo that.
//!
//! Invariant: if [`Policy::allows`] says no to an object, then nobody holds it by a bias. Any that
//! is left in its mark word means nothing, and may be overwritten.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ch03_runtime::heap::LockState;
use ch03_runtime::prelude::*;

use super::word::{self, Lock};
use crate::event::Revoked;

/// Classes share this many counters. The worst that sharing does is to end a bias early.
const COUNTERS: usize = 1021;

/// Which objects may be biased.
pub(super) struct Policy {
    /// The revocations that a class is allowed. With biased locking off, it is allowed none.
    threshold: usize,
    /// They change only while the world is stopped.
    revocations: [AtomicUsize; COUNTERS],
}

impl Policy {
    pub(super) fn from_flags() -> Policy {
        let is_on = crate::USE_BIASED_LOCKING.get();
        let threshold = if is_on { crate::BIASED_LOCKING_BULK_REVOKE_THRESHOLD.get() } else { 0 };
        Policy { threshold, revocations: [const { AtomicUsize::new(0) }; COUNTERS] }
    }

    #[inline]
    fn counter(&self, object: Ref<'_>) -> &AtomicUsize {
        &self.revocations[(object.class().bits() % COUNTERS as u32) as usize]
    }

    #[inline]
    pub(super) fn allows(&self, object: Ref<'_>) -> bool {
        self.threshold > 0 && self.counter(object).load(Relaxed) < self.threshold
    }

    /// The state in which a thin lock or a monitor leaves its object.
    #[inline]
    pub(super) fn unlocked(&self) -> LockState {
        if self.threshold > 0 { LockState::Unbiased } else { LockState::Unlocked }
    }

    /// Takes an object's bias away from another thread.
    #[cold]
    // ANCHOR: revoke
    pub(super) fn revoke(&self, t: &mut Thread, object: Handle) {
        t.stop_the_world(|world| {
            let object = world.current().object(object);
            if !matches!(Lock::of(object.mark()), Lock::Biased(_)) || !self.allows(object) {
                return; // another thread has stopped the world for the same reason
            }
            self.counter(object).fetch_add(1, Relaxed);
            for thread in world.threads() {
                let held = thread.held.objects(world.current()).into_iter();
                held.filter(|&it| it == object || !self.allows(it))
                    .for_each(|it| make_thin(thread, it));
            }
            let was_held = !word::unbias(object, false);
            let (class, is_bulk) = (object.class(), !self.allows(object));
            world.current().vm.emit(|| Revoked { class, was_held, is_bulk });
        });
    }
    // ANCHOR_END: revoke
}

// ANCHOR: make_thin
/// If `holder` has an object by a bias, makes it look as if it had taken a thin lock all along.
pub(super) fn make_thin(holder: &Thread, object: Ref<'_>) {
    if word::unbias(object, true) {
        holder.held.require_unlock(object);
    }
}
// ANCHOR_END: make_thin
