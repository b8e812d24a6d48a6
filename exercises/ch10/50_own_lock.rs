//! A thin lock of your own, on which the JDK will boot.
//!
//! Unlike the chapter's, it never inflates. All that is known of a lock is in the 26 bits at the top
//! of the mark word, and a thread that must sleep leaves its name on one list for the whole VM.
//!
//! - Read:  book/src/projects/own-lock.md
//! - Tests: tests/50_own_lock.rs
//! - Run:   cargo learn own_lock
//! - Stuck: cargo learn hint own_lock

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
    // You need no fields until stage 3.
}

impl Locks for WordLocks {
    fn try_enter(&self, object: Ref<'_>) -> bool {
        todo!("stage 1: lock the object whose word is {:x?}", object.mark())
    }

    fn exit(&self, object: Ref<'_>) -> bool {
        todo!("stage 1: unlock the object whose word is {:x?}", object.mark())
    }

    fn holds(&self, object: Ref<'_>) -> bool {
        todo!("stage 1: read {:x?}", object.mark())
    }

    fn enter(&self, t: &mut Thread, object: Handle) {
        if !self.try_enter(t.object(object)) {
            todo!("stage 3: wait for the lock")
        }
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        todo!("stage 4: have thread {} wait on {object:?} for {timeout:?}", t.id())
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        todo!("stage 4: wake {count} of those that wait on {:?}", object.oop())
    }

    // There are no monitors to take back, and global handles are roots already.
    fn clean(&self, _: &World<'_>) {}

    fn roots(&self, _: &mut dyn FnMut(&Slot)) {}
}

#[path = "tests/50_own_lock.rs"]
mod tests;
