//! Solution: generations in a heap where nothing moves.

use std::ops::Range;

use ch03_runtime::heap::{Barrier, Sizes, Usage};
use ch08_gc_algorithms::bitmap::Bitmap;
use ch08_gc_algorithms::free_list::FreeListSpace;
use ch08_gc_algorithms::gang::{Gang, NEVER, Shelves};
use ch08_gc_algorithms::mark::{Marker, mark_all};
use ch08_gc_algorithms::plan::{Occasion, Plan};
use ch08_gc_algorithms::{cards, space};

/// A mark-sweep collector in which an object that has been marked once is old.
pub struct Sticky {
    heap: FreeListSpace,
    marks: Bitmap,
}

impl Sticky {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> std::io::Result<Sticky> {
        let [space] = space::reserve([sizes.max])?;
        Ok(Sticky { marks: Bitmap::new(space.range().end)?, heap: FreeListSpace::new(space) })
    }

    /// Marks the young objects that are alive, without tracing through the old ones.
    fn mark_young(&self, occasion: &Occasion<'_>) {
        let shelves = Shelves::new(&Gang::new(1));
        let mut marker = Marker::new(&self.marks, shelves.worker(0, NEVER), |_| true, false);
        // SOLUTION
        let mut scanner = cards::CardScanner::new(&self.marks);
        for run in self.take_dirty_cards() {
            let visit = |_, slot: &_| ch08_gc_algorithms::trace::follow(&mut marker, slot);
            // SAFETY: a marked object is never swept, so it is whole.
            unsafe { scanner.scan(run, visit) };
        }
        occasion.partial_trace().run(occasion.world, &mut marker);
        // STARTER
        // let _ = &mut marker;
        // todo!("mark the young, because of {:?}", occasion.cause)
        // END
    }

    /// Cleans the cards, and returns the runs of addresses that were dirty.
    fn take_dirty_cards(&self) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        cards::take_dirty(self.heap.space.used(), &mut runs);
        runs
    }

    fn sweep(&self) {
        // SAFETY: every object in use is marked, and the sweep ends before anything is allocated.
        unsafe { self.heap.begin_sweep() };
        while self.heap.sweep_some(&self.marks) {}
    }
}

// SAFETY: a hole holds no marked object, and every living object is marked before each sweep.
unsafe impl Plan for Sticky {
    fn name(&self) -> &'static str {
        "Sticky"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.heap.allocate(least, wanted, &self.marks)
    }

    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        occasion.pause(self, "Young", |_| {
            self.mark_young(occasion);
            self.sweep();
        });
        // Dead objects keep their marks, so in the end only a full collection helps.
        self.heap.used() < self.usage().max / 4 * 3
    }

    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |_| {
            mark_all(occasion.world, occasion.whole_trace(), &self.marks, &Gang::new(1));
            self.take_dirty_cards();
            self.sweep();
        });
    }

    fn usage(&self) -> Usage {
        let max = self.heap.space.capacity();
        Usage { used: self.heap.used(), committed: max, max }
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        vec![self.heap.space.used()]
    }

    // SOLUTION
    fn barrier(&self) -> Barrier {
        Barrier::Cards
    }
    // STARTER
    // fn barrier(&self) -> Barrier {
    //     Barrier::None
    // }
    // END
}

#[path = "../../exercises/ch08/tests/06_sticky_marks.rs"]
mod tests;
