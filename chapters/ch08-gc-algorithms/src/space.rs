//! A run of addresses that is filled from the bottom up, and emptied from the top down.
//!
//! ```text
//! | objects | free, perhaps dirty | never touched |
//!           ^ top      ^ limit    ^ clean
//! ```
//!
//! Invariant: the bytes from `clean` up, unless they are below `top`, are zero.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Acquire, Ordering::Relaxed, Ordering::Release};

use ch03_runtime::heap::{self, MarkWord};
use ch03_runtime::{Oop, os};

/// The size of a large page. We give memory back in whole ones.
const LARGE_PAGE: usize = 2 << 20;
/// A small program should not pay for large pages, so this much of each space does without.
const SMALL_PAGES: usize = 2 * LARGE_PAGE;
/// Pages are prepared at least this many bytes at a time.
const SMALL_STEP: usize = 256 << 10;

/// Asks for large pages in all but the start of a range that has just been reserved.
pub fn advise(range: &Range<usize>) {
    os::prefer_large_pages(range.end.min(range.start + SMALL_PAGES)..range.end);
}

/// Reserves the heap as spaces of these sizes, end to end.
pub fn reserve<const N: usize>(sizes: [usize; N]) -> std::io::Result<[Space; N]> {
    let mut next = heap::reserve(sizes.iter().sum())?.start;
    Ok(sizes.map(|size| {
        next += size;
        advise(&(next - size..next));
        Space::new(next - size..next)
    }))
}

/// One space. Threads allocate in it at once; all else happens with the world stopped.
pub struct Space {
    range: Range<usize>,
    top: AtomicUsize,
    limit: AtomicUsize,
    clean: AtomicUsize,
    /// How far [`Space::prepare`] has gone.
    prepared: AtomicUsize,
}

impl Space {
    /// Takes over a page-aligned range that has just been reserved. It has no capacity yet.
    pub fn new(range: Range<usize>) -> Space {
        let [top, limit, clean, prepared] = [range.start; 4].map(AtomicUsize::new);
        Space { range, top, limit, clean, prepared }
    }

    /// All its addresses.
    #[inline(always)]
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// The part that has been handed out.
    pub fn used(&self) -> Range<usize> {
        self.range.start..self.top.load(Relaxed)
    }

    /// The bytes that it may hold before it must be collected.
    pub fn capacity(&self) -> usize {
        self.limit.load(Relaxed).saturating_sub(self.range.start)
    }

    /// Hands out from `least` to `wanted` zeroed bytes, if there is room.
    ///
    /// Zeroing a run just before it is used, rather than the whole space in the pause, leaves it
    /// in the cache of the thread that wants it.
    pub fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        let run = self.claim(least, wanted)?;
        let dirty = run.start..run.end.min(self.clean.load(Relaxed));
        // SAFETY: the run is inside the space, and has just become ours alone.
        unsafe { (dirty.start as *mut u8).write_bytes(0, dirty.len()) };
        Some(run)
    }

    /// Like [`Space::allocate`], for a collector that is about to overwrite the bytes anyway.
    pub fn claim(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        let limit = self.limit.load(Relaxed);
        let end = |start: usize| limit.min(start + wanted);
        let bump = |start: usize| (start + least <= limit).then(|| end(start));
        self.top.try_update(Acquire, Relaxed, bump).map(|start| start..end(start)).ok()
    }

    // ANCHOR: prepare
    /// Gets the pages for the next `bytes` from the system, so that no pause has to wait for them.
    pub fn prepare(&self, bytes: usize) {
        let top = self.top.load(Relaxed);
        let end = (top + bytes).next_multiple_of(SMALL_STEP).min(self.range.end);
        if end > self.prepared.load(Relaxed) {
            let start = self.prepared.fetch_max(end, Relaxed).max(top - top % os::page_size());
            os::touch(start..end);
        }
    }
    // ANCHOR_END: prepare

    /// Takes back the unused end of a run, or else labels it as a gap.
    ///
    /// # Safety
    /// The world must be stopped, and the caller must have claimed `rest` and used none of it.
    pub unsafe fn give_back(&self, rest: Range<usize>) {
        self.clean.fetch_max(rest.end, Relaxed);
        if self.top.compare_exchange(rest.end, rest.start, Release, Relaxed).is_err() {
            // SAFETY: the caller's promise.
            unsafe { heap::leave_gap(rest) };
        }
    }

    /// Visits every object, dead or alive.
    ///
    /// # Safety
    /// The world must be stopped, with nothing in the space but whole objects and labelled gaps.
    pub unsafe fn for_each_object(&self, mut visit: impl FnMut(Oop)) {
        let mut rest = self.used();
        while let Some(object) = Oop::at(rest.start).filter(|_| !rest.is_empty()) {
            // SAFETY: the caller's promise.
            rest.start +=
                MarkWord(unsafe { object.mark() }.load(Relaxed)).gap().unwrap_or_else(|| {
                    visit(object);
                    // SAFETY: as above.
                    unsafe { object.size() }
                });
        }
    }

    /// Empties the space, and gives it a new capacity.
    ///
    /// # Safety
    /// The world must be stopped, and nothing in the space in use.
    pub unsafe fn clear(&self, capacity: usize) {
        // SAFETY: the caller's promise.
        unsafe { self.reset(self.range.start, capacity) };
    }

    /// Records that objects now reach up to `top`, and that there is room for `capacity` in all.
    ///
    /// # Safety
    /// The world must be stopped, and nothing above `top` in use.
    pub unsafe fn reset(&self, top: usize, capacity: usize) {
        let limit = self.range.end.min(self.range.start + capacity).max(top);
        let touched = self.clean.load(Relaxed).max(self.top.swap(top, Relaxed));
        let kept = limit.next_multiple_of(os::page_size());
        let backed = touched.max(self.prepared.fetch_min(kept, Relaxed));
        if backed > kept {
            // SAFETY: these pages are above `top`.
            unsafe { os::discard(kept..backed.next_multiple_of(LARGE_PAGE).min(self.range.end)) };
        }
        self.clean.store(touched.min(kept), Relaxed);
        self.limit.store(limit, Relaxed);
    }

    /// Makes any use of the space a fault, or lifts that.
    ///
    /// # Safety
    /// The space must be empty.
    pub unsafe fn forbid(&self, forbidden: bool) {
        // SAFETY: the caller's promise.
        unsafe { os::protect(self.range.clone(), forbidden) };
    }
}
