//! Visiting every object that can be reached, once.
//!
//! HotSpot steps through the heap from one end to the other, dead objects and all. We cannot: a
//! dead object's class may have been unloaded, and with it the only record of the object's size.

use ch03_runtime::thread::World;
use ch03_runtime::{Oop, Ref, Slot, heap};

// ANCHOR: reachable
/// Visits the objects that the roots lead to, through weak references too.
pub fn reachable<'w>(world: &'w World<'_>, mut visit: impl FnMut(Ref<'w>)) {
    let (mut seen, mut grey) = (Seen::default(), Vec::new());
    let mut find = |grey: &mut Vec<Ref<'w>>, slot: &Slot| {
        grey.extend(slot.get(world.current()).filter(|object| seen.insert(object.oop())));
    };
    world.roots(&mut |slot| find(&mut grey, slot));
    while let Some(object) = grey.pop() {
        visit(object);
        // SAFETY: a `Ref` is current.
        unsafe { object.oop().for_each_slot(|slot| find(&mut grey, slot)) };
    }
}
// ANCHOR_END: reachable

/// One bit for each place where an object could start. A collector's own marks may be in use.
#[derive(Default)]
struct Seen(Vec<Option<Box<[u64; Seen::WORDS]>>>);

impl Seen {
    /// The bits come in pages, each for two megabytes of heap, so that empty parts cost nothing.
    const WORDS: usize = 4096;

    /// Adds an object, and says whether it is new.
    fn insert(&mut self, oop: Oop) -> bool {
        let bit = (oop.address() - heap::RANGE.start) / 8;
        let (page, word, mask) = (bit / 64 / Self::WORDS, bit / 64 % Self::WORDS, 1 << (bit % 64));
        if page >= self.0.len() {
            self.0.resize(page + 1, None);
        }
        let word = &mut self.0[page].get_or_insert_with(|| Box::new([0; _]))[word];
        std::mem::replace(word, *word | mask) & mask == 0
    }
}
