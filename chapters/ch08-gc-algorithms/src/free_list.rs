//! A space whose objects stay where they are, so that its free memory comes in holes.
//!
//! *Sweeping* finds the holes between the marked objects and sorts them by size. Memory is taken
//! from the smallest hole that will do, and only failing that from the untouched top.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use crate::bitmap::Bitmap;
use crate::space::Space;

/// A smaller hole is not worth a place in a list. It stays lost until a neighbour dies.
const SMALLEST_HOLE: usize = 64;
/// How much one step of sweeping covers.
const SWEEP_STEP: usize = 256 << 10;

/// A space, and its holes. If it is never swept, it is simply a space.
pub struct FreeListSpace {
    /// The space. Its top is the end of the highest object there has been.
    pub space: Space,
    holes: Mutex<Holes>,
    /// The bytes below the top that sweeping has found free, and that are still free.
    free: AtomicUsize,
}

#[derive(Default)]
struct Holes {
    /// By the logarithm of their size.
    bins: Vec<Vec<Range<usize>>>,
    /// What is left to sweep. It begins where a living object ends.
    unswept: Range<usize>,
}

impl Holes {
    fn add(&mut self, hole: Range<usize>) {
        if hole.len() >= SMALLEST_HOLE {
            let bin = hole.len().ilog2() as usize;
            self.bins.resize(self.bins.len().max(bin + 1), Vec::new());
            self.bins[bin].push(hole);
        }
    }

    // ANCHOR: take
    fn take(&mut self, least: usize, wanted: usize) -> Option<Range<usize>> {
        // In the first bin, a hole may be too small. We look at a few, rather than at them all.
        let hole = self.bins.iter_mut().skip(least.ilog2() as usize).find_map(|bin| {
            let back = bin.iter().rev().take(16).position(|hole| hole.len() >= least)?;
            Some(bin.swap_remove(bin.len() - 1 - back))
        })?;
        let end = hole.end.min(hole.start + wanted);
        self.add(end..hole.end);
        Some(hole.start..end)
    }
    // ANCHOR_END: take
}

impl FreeListSpace {
    /// Takes over a space, and lets it grow as far as it can.
    pub fn new(space: Space) -> FreeListSpace {
        let this = FreeListSpace { space, holes: Mutex::default(), free: AtomicUsize::new(0) };
        // SAFETY: the space is empty.
        unsafe { this.reset(this.space.range().start, 0) };
        this
    }

    /// The bytes that are not known to be free.
    pub fn used(&self) -> usize {
        self.space.used().len().saturating_sub(self.free.load(Relaxed))
    }

    /// Finds from `least` to `wanted` bytes, which are not zeroed. If a sweep is under way and has
    /// found no hole yet, this goes on with it, by `live`.
    pub fn claim(&self, least: usize, wanted: usize, live: &Bitmap) -> Option<Range<usize>> {
        self.take_hole(least, wanted, live).or_else(|| self.space.claim(least, wanted))
    }

    /// Like [`FreeListSpace::claim`], but the bytes are zero.
    pub fn allocate(&self, least: usize, wanted: usize, live: &Bitmap) -> Option<Range<usize>> {
        let Some(hole) = self.take_hole(least, wanted, live) else {
            return self.space.allocate(least, wanted);
        };
        // SAFETY: the hole has just become ours alone.
        unsafe { (hole.start as *mut u8).write_bytes(0, hole.len()) };
        Some(hole)
    }

    fn take_hole(&self, least: usize, wanted: usize, live: &Bitmap) -> Option<Range<usize>> {
        loop {
            if let Some(run) = self.holes.lock().take(least, wanted) {
                self.free.fetch_sub(run.len(), Relaxed);
                return Some(run);
            }
            if !self.sweep_some(live) {
                return None;
            }
        }
    }

    /// Takes back the unused end of a run.
    ///
    /// # Safety
    /// As for [`Space::give_back`].
    pub unsafe fn give_back(&self, rest: Range<usize>) {
        if rest.end == self.space.used().end && rest.start >= self.holes.lock().unswept.end {
            // SAFETY: the caller's promise.
            return unsafe { self.space.give_back(rest) };
        }
        self.free.fetch_add(rest.len(), Relaxed);
        self.holes.lock().add(rest);
    }

    /// Forgets the holes, to find them all again.
    ///
    /// # Safety
    /// Until the sweep is done, the bitmap that is passed must hold every object in use.
    pub unsafe fn begin_sweep(&self) {
        *self.holes.lock() = Holes { bins: Vec::new(), unswept: self.space.used() };
        self.free.store(0, Relaxed);
    }

    /// Sweeps a little further, or returns false if the sweep was over already.
    pub fn sweep_some(&self, live: &Bitmap) -> bool {
        let mut holes = self.holes.lock();
        let Range { start, end } = holes.unswept;
        if start >= end {
            return false;
        }
        // ANCHOR: sweep
        let (mut living, mut reached) = (live.within(start..end), start);
        while reached < end.min(start + SWEEP_STEP) {
            let next = living.next();
            let hole = reached..next.map_or(end, |object| object.address());
            // SAFETY: `begin_sweep` was promised that the bitmap holds objects.
            reached = hole.end + next.map_or(0, |object| unsafe { object.size() });
            self.free.fetch_add(hole.len(), Relaxed);
            holes.add(hole);
        }
        holes.unswept.start = reached;
        // ANCHOR_END: sweep
        true
    }

    /// Records that the objects now lie end to end, up to `top`. It gives back the pages beyond the
    /// `capacity` that it is expected to fill.
    ///
    /// # Safety
    /// As for [`Space::reset`].
    pub unsafe fn reset(&self, top: usize, capacity: usize) {
        *self.holes.lock() = Holes::default();
        self.free.store(0, Relaxed);
        // SAFETY: the caller's promise. The first call gives back the pages.
        unsafe {
            self.space.reset(top, capacity);
            self.space.reset(top, self.space.range().len());
        }
    }
}
