//! A value that is read without a lock, and replaced whole.
//!
//! The hard part is knowing when the last reader of an old version has finished. A VM gets the
//! answer for nothing: a reader borrows its thread, so when the world is stopped there are none.

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use ch03_runtime::Thread;
use ch03_runtime::thread::World;
use parking_lot::Mutex;

pub(crate) struct Published<T> {
    current: AtomicPtr<T>,
    /// Versions that have been replaced, and that somebody may still be reading.
    retired: Mutex<Vec<AtomicPtr<T>>>,
}

impl<T: Send + Sync> Published<T> {
    pub(crate) fn new(value: T) -> Self {
        let current = AtomicPtr::new(Box::into_raw(Box::new(value)));
        Published { current, retired: Mutex::default() }
    }

    // ANCHOR: published
    /// The latest version, until this thread's next safepoint.
    #[inline]
    pub(crate) fn read<'t>(&'t self, _: &'t Thread) -> &'t T {
        // SAFETY: only `reclaim` frees a version, and the world cannot stop during `'t`.
        unsafe { &*self.current.load(Acquire) }
    }

    /// Makes `value` the latest version. Readers of the one before carry on undisturbed.
    pub(crate) fn replace(&self, value: T) {
        let old = self.current.swap(Box::into_raw(Box::new(value)), AcqRel);
        self.retired.lock().push(AtomicPtr::new(old));
    }

    /// Frees every version but the latest.
    ///
    /// # Safety
    /// The thread that stopped the world must not be reading one of them itself.
    pub(crate) unsafe fn reclaim(&self, _: &World<'_>) {
        for old in self.retired.lock().drain(..) {
            // SAFETY: it came from a box, and every other thread is at a safepoint.
            drop(unsafe { Box::from_raw(old.into_inner()) });
        }
    }
    // ANCHOR_END: published
}

impl<T> Drop for Published<T> {
    fn drop(&mut self) {
        for version in self.retired.get_mut().iter_mut().chain([&mut self.current]) {
            // SAFETY: it came from a box, and every reader borrowed `self`.
            drop(unsafe { Box::from_raw(*version.get_mut()) });
        }
    }
}
