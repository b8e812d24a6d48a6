//! A generational collector of your own, which will end up running javac.
//!
//! ```text
//! | nursery | old half | old half |
//! ```
//!
//! Objects are born in the nursery. Whatever survives one collection is old, and lives in one of
//! the two halves. A full collection copies everything that is alive to the other half.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, mem, ptr};

use ch03_runtime::heap::{self, Barrier, MarkWord, Usage};
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::plan::{Occasion, Plan};
use ch08_gc_algorithms::trace;
use parking_lot::Mutex;

/// The collector.
pub struct Heap {
    // SOLUTION 1
    nursery: Range<usize>,
    half: usize,
    used: Mutex<Used>,
    // SOLUTION 4
    /// The addresses of the old slots that have been written since the last collection.
    remembered: Mutex<HashSet<usize>>,
    // END
    // STARTER
    // // Your fields go here.
    // END
}

// SOLUTION 1
/// The parts of the heap that have been handed out. Together they would always fit in one half.
#[derive(Clone)]
struct Used {
    young: Range<usize>,
    old: Range<usize>,
}

// END
impl Heap {
    /// Reserves a nursery and two halves of these sizes, which are whole numbers of pages.
    pub fn new(nursery: usize, half: usize) -> io::Result<Heap> {
        // SOLUTION 1
        let start = heap::reserve(nursery + 2 * half)?.start;
        let nursery = start..start + nursery;
        let used = Mutex::new(Used { young: start..start, old: nursery.end..nursery.end });
        Ok(Heap {
            nursery,
            half,
            used,
            // SOLUTION 4
            remembered: Mutex::default(),
            // END
        })
        // STARTER
        // todo!("stage 1: reserve {nursery} + 2 * {half} bytes")
        // END
    }

    /// Copies all that is alive to the other half. The world is stopped.
    fn collect_both(&self, occasion: &Occasion<'_>) {
        // SOLUTION 2
        let Used { young, old } = self.used.lock().clone();
        let first = self.nursery.end;
        let to = if old.start == first { first + self.half } else { first };
        let mut copier = Copier { from: [young, old], scan: to, top: to };
        // SOLUTION 4
        self.remembered.lock().clear();
        // END
        // SOLUTION 5
        occasion.whole_trace().run(occasion.world, &mut copier);
        // STARTER
        // copier.run(occasion);
        // END
        self.start_again(to..copier.top);
        // STARTER
        // todo!("stage 2: collect, because of {:?}", occasion.cause)
        // END
    }

    /// Whether the next collection should be of the nursery alone.
    fn prefers_young(&self) -> bool {
        // SOLUTION 3
        self.used.lock().old.len() + self.nursery.len() <= self.half
        // STARTER
        // false
        // END
    }

    /// Promotes all that is alive in the nursery. The world is stopped.
    fn collect_young(&self, occasion: &Occasion<'_>) {
        // SOLUTION 3
        let Used { young, old } = self.used.lock().clone();
        let mut copier = Copier { from: [young, 0..0], scan: old.end, top: old.end };
        // SOLUTION 4
        for address in mem::take(&mut *self.remembered.lock()) {
            // SAFETY: it was a slot of an old object, and none of those has moved since.
            let slot = unsafe { &*(address as *const Slot) };
            // SOLUTION 5
            trace::follow(&mut copier, slot);
            // STARTER
            // copier.follow(slot);
            // END
        }
        // END
        // SOLUTION 5
        occasion.partial_trace().run(occasion.world, &mut copier);
        // STARTER
        // copier.run(occasion);
        // END
        self.start_again(old.start..copier.top);
        // STARTER
        // todo!("stage 3: collect the nursery, because of {:?}", occasion.cause)
        // END
    }
    // SOLUTION 2

    /// Ends a collection, with the nursery empty.
    fn start_again(&self, old: Range<usize>) {
        *self.used.lock() = Used { young: self.nursery.start..self.nursery.start, old };
    }
    // END
}

// SAFETY: a byte is handed out again only after every living object has been copied away from it.
unsafe impl Plan for Heap {
    fn name(&self) -> &'static str {
        "Yours"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        // SOLUTION 1
        let Used { young, old } = &mut *self.used.lock();
        let room = self.half - young.len() - old.len();
        let (room, space) = match least > self.nursery.len() / 4 {
            true => (room.min(least), old),
            false => (room.min(self.nursery.end - young.end), young),
        };
        let size = wanted.min(room);
        (size >= least).then(|| {
            // SAFETY: these bytes are inside the space, and nobody has them.
            unsafe { (space.end as *mut u8).write_bytes(0, size) };
            space.end += size;
            space.end - size..space.end
        })
        // STARTER
        // todo!("stage 1: find from {least} to {wanted} bytes")
        // END
    }

    fn usage(&self) -> Usage {
        // SOLUTION 1
        let used = self.occupied().iter().map(Range::len).sum();
        Usage { used, committed: self.half, max: self.half }
        // STARTER
        // todo!("stage 1")
        // END
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        // SOLUTION 1
        let Used { young, old } = self.used.lock().clone();
        vec![young, old]
        // STARTER
        // todo!("stage 1")
        // END
    }

    // `pause` takes back the threads' buffers, runs the verifier and writes the log.
    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |_| self.collect_both(occasion));
    }

    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        let pause = || occasion.pause(self, "Young", |_| self.collect_young(occasion));
        self.prefers_young().then(pause).is_some()
    }
    // SOLUTION 4

    fn barrier(&self) -> Barrier {
        Barrier::Call
    }

    fn before_store(&self, slot: &Slot) {
        let address = ptr::from_ref(slot).addr();
        if (self.nursery.end..self.nursery.end + 2 * self.half).contains(&address) {
            self.remembered.lock().insert(address);
        }
    }
    // END
}

// SOLUTION 2
/// Moves objects out of the `from` ranges. The copies between `scan` and `top` are grey.
struct Copier {
    from: [Range<usize>; 2],
    scan: usize,
    top: usize,
}

impl Copier {
    /// Where an object now is, once it has been copied if it had to be.
    unsafe fn forward(&mut self, object: Oop) -> Oop {
        // SAFETY: the caller promises an object, and all that has been handed out fits in a half.
        unsafe {
            self.moved(object).unwrap_or_else(|| {
                let (copy, size) = (Oop::at(self.top).expect("it is in the heap"), object.size());
                ptr::copy_nonoverlapping(object.address() as *const u8, self.top as *mut u8, size);
                object.mark().store(MarkWord::forwarding_to(copy).0, Relaxed);
                self.top += size;
                copy
            })
        }
    }

    /// Where an object now is, or `None` if it is still white.
    unsafe fn moved(&self, object: Oop) -> Option<Oop> {
        match self.from.iter().any(|range| range.contains(&object.address())) {
            // SAFETY: the caller promises an object.
            true => MarkWord(unsafe { object.mark() }.load(Relaxed)).forwarded(),
            false => Some(object),
        }
    }

    fn next_copy(&mut self) -> Option<Oop> {
        let object = (self.scan < self.top).then(|| Oop::at(self.scan))??;
        // SAFETY: the copies lie end to end.
        self.scan += unsafe { object.size() };
        Some(object)
    }
}

// SOLUTION 5
// SAFETY: a copy is whole before anybody hears of it, and it stays where it is.
unsafe impl trace::Tracer for Copier {
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        // SAFETY: the caller's promise.
        unsafe { self.forward(object) }
    }

    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        // SAFETY: the caller's promise.
        unsafe { self.moved(object) }
    }

    fn next_grey(&mut self) -> Option<Oop> {
        self.next_copy()
    }
}
// STARTER
// impl Copier {
//     fn run(&mut self, occasion: &Occasion<'_>) {
//         occasion.world.roots(&mut |slot| self.follow(slot));
//         while let Some(object) = self.next_copy() {
//             // SAFETY: a copy is a whole object.
//             unsafe { object.for_each_slot(|slot| self.follow(slot)) };
//         }
//         // SAFETY: the slot is given its own object's new place, or null.
//         occasion.world.weak_roots(&mut |slot| unsafe {
//             slot.store(slot.load().and_then(|object| self.moved(object)));
//         });
//     }
//
//     fn follow(&mut self, slot: &Slot) {
//         // SAFETY: the slot is given its own object's new place.
//         unsafe { slot.store(slot.load().map(|object| self.forward(object))) };
//     }
// }
// END

// END
#[path = "../../exercises/ch08/tests/50_own_collector.rs"]
mod tests;
