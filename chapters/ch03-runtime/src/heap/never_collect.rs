//! The simplest heap that works: it hands out memory until there is none, and takes nothing back.
//! HotSpot has one too, called Epsilon.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Cause, Sizes, Usage};
use crate::seam::Collector;
use crate::{Thread, os};

/// A collector that never collects.
pub struct NeverCollect {
    range: Range<usize>,
    initial: usize,
    top: AtomicUsize,
}

impl NeverCollect {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> io::Result<NeverCollect> {
        let range = super::reserve(sizes.max)?;
        let initial = sizes.initial.unwrap_or_else(|| os::physical_memory() / 64).min(sizes.max);
        Ok(NeverCollect { top: AtomicUsize::new(range.start), initial, range })
    }
}

// SAFETY: fresh pages are zero, `top` only grows so no byte is given twice, and nothing moves.
unsafe impl Collector for NeverCollect {
    fn name(&self) -> &'static str {
        "Epsilon"
    }

    // ANCHOR: allocate
    fn allocate(&self, _: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        let end = |start: usize| (start + wanted).min(self.range.end);
        let bump = |start: usize| (start + least <= self.range.end).then(|| end(start));
        self.top.try_update(Relaxed, Relaxed, bump).ok().map(|start| start..end(start))
    }
    // ANCHOR_END: allocate

    fn collect(&self, _: &mut Thread, _: Cause) {}

    fn usage(&self) -> Usage {
        let used = self.top.load(Relaxed) - self.range.start;
        let committed = used.next_multiple_of(1 << 20).max(self.initial);
        Usage { used, committed, max: self.range.len() }
    }
}
