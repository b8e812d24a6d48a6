//! The semi-space collector. Objects are allocated in one space until it is full; then the living
//! are copied to another, and the first is empty. The dead are never even looked at.
//!
//! The price is a second space. We pay it mostly in addresses, which are free: each space reserves
//! all of `-Xmx`, but uses only a few times what survived the last collection.

mod cheney;

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ch03_runtime::heap::{self, Sizes, Usage};
use cheney::Cheney;

use crate::GC_A_LOT;
use crate::plan::{Occasion, Plan};
use crate::space::{self, Space};

/// The capacity of a heap in which nothing has survived, unless `-Xms` asks for more.
const BASE_CAPACITY: usize = 8 << 20;
/// The bytes of capacity for each byte that survives. Copying one byte buys two of allocation.
const GROWTH: usize = 3;
/// Up to this capacity the idle space keeps its pages, because it will want them again so soon.
const SMALL_HEAP: usize = 24 << 20;
/// Under stress we go round up to this many spaces. With two, every second collection would bring
/// an object back to where a stale pointer expects it.
const STRESS_SPACES: usize = 61;

/// A collector that copies.
pub struct SemiSpace {
    spaces: Vec<Space>,
    sizes: Sizes,
    /// The number of collections so far, which also says whose turn it is among the spaces.
    collections: AtomicUsize,
    is_stressed: bool,
}

impl SemiSpace {
    /// Reserves the heap. Two spaces must fit in [`heap::RANGE`], which limits each to 15 GiB.
    pub fn new(mut sizes: Sizes) -> io::Result<SemiSpace> {
        if sizes.max <= heap::RANGE.len() {
            sizes.max = sizes.max.clamp(1 << 20, heap::RANGE.len() / 2);
        }
        let is_stressed = GC_A_LOT.get();
        let most = if is_stressed { STRESS_SPACES } else { 2 };
        let count = (heap::RANGE.len() / sizes.max).clamp(2, most);
        let starts = heap::reserve(count * sizes.max)?.step_by(sizes.max);
        let ranges = starts.map(|start| start..start + sizes.max);
        let spaces = ranges.inspect(space::advise).map(Space::new).collect();
        let heap = SemiSpace { spaces, sizes, collections: 0.into(), is_stressed };
        // SAFETY: there are no threads and no objects yet.
        unsafe { heap.space().clear(heap.capacity_for(0)) };
        Ok(heap)
    }

    /// The space that the objects are in.
    fn space(&self) -> &Space {
        &self.spaces[self.collections.load(Relaxed) % self.spaces.len()]
    }

    fn capacity_for(&self, live: usize) -> usize {
        let wanted = (BASE_CAPACITY + live * GROWTH).next_multiple_of(1 << 20);
        wanted.max(self.sizes.initial.unwrap_or(0)).min(self.sizes.max)
    }

    /// Copies the living to the next space, and empties the one that they came from.
    fn flip(&self, occasion: &Occasion<'_>) {
        let from = self.space();
        self.collections.fetch_add(1, Relaxed);
        let to = self.space();
        // SAFETY: the world is stopped, `to` is empty and as large as `from`, and after the trace
        // no slot leads into `from`.
        unsafe {
            if self.is_stressed {
                to.forbid(false);
            }
            // ANCHOR: flip
            let mut cheney = Cheney::new(from.used(), to.used().start);
            occasion.whole_trace().run(occasion.world, &mut cheney);

            let capacity = self.capacity_for(cheney.top() - to.used().start + occasion.needed);
            to.reset(cheney.top(), capacity);
            from.clear(if capacity <= SMALL_HEAP && !self.is_stressed { capacity } else { 0 });
            // ANCHOR_END: flip
            if self.is_stressed {
                from.forbid(true);
            }
        }
    }
}

// SAFETY: a space hands out each byte once, zeroed, and is emptied only after a trace has moved
// every living object out of it and updated every slot.
unsafe impl Plan for SemiSpace {
    fn name(&self) -> &'static str {
        "SemiSpace"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.space().allocate(least, wanted)
    }

    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |_| self.flip(occasion));
    }

    fn usage(&self) -> Usage {
        let space = self.space();
        Usage { used: space.used().len(), committed: space.capacity(), max: self.sizes.max }
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        vec![self.space().used()]
    }
}
