//! The mark-sweep collector: mark the living, and reuse whatever lies between them.
//!
//! Nothing moves, so no reference ever changes. The price is fragmentation: the holes may add up
//! to plenty, and none be large enough.

use std::io;
use std::ops::Range;

use ch03_runtime::heap::{Sizes, Usage};

use crate::bitmap::Bitmap;
use crate::free_list::FreeListSpace;
use crate::gang::Gang;
use crate::mark::mark_all;
use crate::plan::{Occasion, Plan};
use crate::sizing::Capacity;
use crate::space;

/// A collector that never moves an object.
pub struct MarkSweep {
    heap: FreeListSpace,
    marks: Bitmap,
    capacity: Capacity,
}

impl MarkSweep {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> io::Result<MarkSweep> {
        let [space] = space::reserve([sizes.max])?;
        let (marks, capacity) =
            (Bitmap::new(space.range().end)?, Capacity::new(sizes.initial, sizes.max));
        Ok(MarkSweep { heap: FreeListSpace::new(space), marks, capacity })
    }
}

// SAFETY: a hole holds no marked object, and every living object is marked before each sweep.
unsafe impl Plan for MarkSweep {
    fn name(&self) -> &'static str {
        "MarkSweep"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        let has_room = self.heap.used() + least <= self.capacity.get();
        has_room.then(|| self.heap.allocate(least, wanted, &self.marks))?
    }

    // ANCHOR: collect
    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |_| {
            mark_all(occasion.world, occasion.whole_trace(), &self.marks, &Gang::new(1));
            // SAFETY: the marks are complete, and the sweep is over before anything is allocated.
            unsafe { self.heap.begin_sweep() };
            while self.heap.sweep_some(&self.marks) {}
            self.capacity.fit(self.heap.used(), occasion.needed);
        });
    }
    // ANCHOR_END: collect

    fn usage(&self) -> Usage {
        let used = self.heap.used();
        Usage { used, committed: self.capacity.get().max(used), max: self.capacity.max() }
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        vec![self.heap.space.used()]
    }
}
