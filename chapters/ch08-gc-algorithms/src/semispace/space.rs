//! A run of addresses that is filled from the bottom up, and emptied all at once.
//!
//! ```text
//! | objects | free, perhaps dirty | never touched |
//!           ^ top      ^ limit    ^ clean
//! ```
//!
//! Invariant: the bytes from `clean` up, unless they are below `top`, are zero.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ch03_runtime::os;

/// The size of a large page. We give memory back in whole ones.
const LARGE_PAGE: usize = 2 << 20;
/// A small program should not pay for large pages, so this much of each space does without.
const SMALL_PAGES: usize = 2 * LARGE_PAGE;

/// One space. Threads allocate in it at once; all else happens with the world stopped.
pub(super) struct Space {
    range: Range<usize>,
    top: AtomicUsize,
    limit: AtomicUsize,
    clean: AtomicUsize,
}

impl Space {
    /// Takes over a page-aligned range that has just been reserved. It has no capacity yet.
    pub(super) fn new(range: Range<usize>) -> Space {
        os::prefer_large_pages(range.end.min(range.start + SMALL_PAGES)..range.end);
        let [top, limit, clean] = [range.start; 3].map(AtomicUsize::new);
        Space { range, top, limit, clean }
    }

    /// The part that has been handed out.
    pub(super) fn used(&self) -> Range<usize> {
        self.range.start..self.top.load(Relaxed)
    }

    /// The bytes that it may hold before it must be collected.
    pub(super) fn capacity(&self) -> usize {
        self.limit.load(Relaxed).saturating_sub(self.range.start)
    }

    /// Hands out from `least` to `wanted` zeroed bytes, if there is room.
    ///
    /// Zeroing a run just before it is used, rather than the whole space in the pause, leaves it
    /// in the cache of the thread that wants it.
    pub(super) fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        let limit = self.limit.load(Relaxed);
        let end = |start: usize| limit.min(start + wanted);
        let bump = |start: usize| (start + least <= limit).then(|| end(start));
        let run =
            self.top.fetch_update(Relaxed, Relaxed, bump).map(|start| start..end(start)).ok()?;
        let dirty = run.start..run.end.min(self.clean.load(Relaxed));
        // SAFETY: the run is inside the space, and has just become ours alone.
        unsafe { (dirty.start as *mut u8).write_bytes(0, dirty.len()) };
        Some(run)
    }

    /// Records that objects now reach up to `top`, and that there is room for `capacity` in all.
    ///
    /// # Safety
    /// The world must be stopped, and nothing above `top` in use.
    pub(super) unsafe fn reset(&self, top: usize, capacity: usize) {
        let limit = self.range.end.min(self.range.start + capacity).max(top);
        let touched = self.clean.load(Relaxed).max(self.top.swap(top, Relaxed));
        let kept = limit.next_multiple_of(os::page_size());
        if touched > kept {
            // SAFETY: these pages are above `top`.
            unsafe { os::discard(kept..touched.next_multiple_of(LARGE_PAGE).min(self.range.end)) };
        }
        self.clean.store(touched.min(kept), Relaxed);
        self.limit.store(limit, Relaxed);
    }

    /// Makes any use of the space a fault, or lifts that.
    ///
    /// # Safety
    /// The space must be empty.
    pub(super) unsafe fn forbid(&self, forbidden: bool) {
        // SAFETY: the caller's promise.
        unsafe { os::protect(self.range.clone(), forbidden) };
    }
}
