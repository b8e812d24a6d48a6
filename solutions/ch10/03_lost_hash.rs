//! Solution: a thin lock that shares its word with a hash.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ch03_runtime::heap::{LockState, MarkWord};
use loom::sync::atomic::AtomicU64;

/// An object's header. The atomic is `loom`'s, so the tests can try every interleaving.
#[derive(Default)]
pub struct Header(AtomicU64);

impl Header {
    /// Locks the object if nobody has.
    pub fn try_lock(&self, me: u32) -> bool {
        let lock = |mark| {
            MarkWord(mark).lock(LockState::Unlocked)?;
            Some(MarkWord(mark).with_lock(LockState::Thin, me).0)
        };
        self.0.try_update(Acquire, Relaxed, lock).is_ok()
    }

    /// Unlocks the object, which this thread has locked.
    pub fn unlock(&self) {
        // SOLUTION
        let unlock = |mark| Some(MarkWord(mark).with_lock(LockState::Unlocked, 0).0);
        _ = self.0.try_update(Release, Relaxed, unlock);
        // STARTER
        // // We own the lock, so there is no need to pay for a compare-and-swap.
        // let mark = MarkWord(self.0.load(Relaxed));
        // self.0.store(mark.with_lock(LockState::Unlocked, 0).0, Release);
        // END
    }

    /// The identity hash, which becomes `fresh` if there is none yet.
    pub fn hash(&self, fresh: u32) -> u32 {
        let install =
            |mark| (MarkWord(mark).hash() == 0).then(|| MarkWord(mark).with_hash(fresh).0);
        self.0
            .try_update(Relaxed, Relaxed, install)
            .map_or_else(|it| MarkWord(it).hash(), |_| fresh)
    }
}

#[path = "../../exercises/ch10/tests/03_lost_hash.rs"]
mod tests;
