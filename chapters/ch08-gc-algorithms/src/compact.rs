//! Compaction: sliding the living together, in order, so that all the free space is in one piece.
//!
//! An object cannot move until every reference to it has been changed, and none can be changed
//! until we know where it is going. So there are three passes: plan, adjust, move.
//!
//! The plan needs no room in the objects. The ones that begin in one block of the heap stay
//! together, so we note where each block goes and which of its words are alive. An object's place
//! within its block is then a count of bits.

use std::io;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::{Oop, Slot};

use crate::bitmap::{BLOCK, Bitmap, SideTable};
use crate::event::PHASES;
use crate::gang::Gang;
use crate::mark::mark_all;
use crate::plan::{Log, Occasion};

/// The part of the heap that one thread adjusts at a time.
const STRIDE: usize = 1 << 20;

/// Where objects go when they are compacted.
///
/// # Safety
/// Runs must not overlap, and none may begin above the place that its objects come from.
pub unsafe trait Placement {
    /// Finds room for `size` bytes of objects, the first of which is now at `from`.
    fn place(&mut self, from: usize, size: usize) -> usize;
    /// Hears that an object has reached its new place.
    fn arrived(&mut self, _object: Oop) {}
}

/// The tables that a compaction needs. They take no memory between compactions.
pub struct Compactor {
    destinations: SideTable,
    live_words: SideTable,
}

impl Compactor {
    /// Prepares for the heap up to `end`.
    pub fn new(end: usize) -> io::Result<Compactor> {
        Ok(Compactor { destinations: SideTable::new(end)?, live_words: SideTable::new(end)? })
    }

    /// Marks the whole heap and compacts it. `marks` is left empty.
    ///
    /// # Safety
    /// Every object must be in `sources`, which must be in order and begin on blocks.
    pub unsafe fn collect(
        &self,
        (occasion, log): (&Occasion<'_>, Log),
        (marks, gang): (&Bitmap, &Gang),
        sources: &[Range<usize>],
        placement: &mut impl Placement,
    ) {
        let (world, trace) = (occasion.world, occasion.whole_trace());
        let living = || sources.iter().flat_map(|range| marks.within(range.clone()));
        // ANCHOR: phases
        log.phase(PHASES, "Phase 1: Mark live objects", || mark_all(world, trace, marks, gang));
        // SAFETY: the marked objects are whole, and none moves until the last phase.
        unsafe {
            log.phase(PHASES, "Phase 2: Compute new object addresses", || {
                self.plan(living(), placement);
            });
            log.phase(PHASES, "Phase 3: Adjust pointers", || {
                world.roots(&mut |slot| self.adjust(slot));
                world.weak_roots(&mut |slot| self.adjust(slot));
                gang.share(&pieces(sources, STRIDE), |piece| {
                    marks
                        .within(piece.clone())
                        .for_each(|it| it.for_each_slot(|slot| self.adjust(slot)));
                });
            });
            log.phase(PHASES, "Phase 4: Move objects", || self.slide(living(), placement));
        }
        // ANCHOR_END: phases
        marks.clear();
        self.destinations.clear();
        self.live_words.clear();
    }

    /// Fills in the tables. The objects must be whole, and in order.
    unsafe fn plan(&self, living: impl Iterator<Item = Oop>, placement: &mut impl Placement) {
        let mut living = living.peekable();
        while let Some(first) = living.peek().map(|object| object.address()) {
            let (mut size, mut words) = (0, 0);
            while let Some(object) = living.next_if(|it| it.address() / BLOCK == first / BLOCK) {
                // SAFETY: the caller's promise.
                let bytes = unsafe { object.size() };
                words |=
                    (u64::MAX >> (64 - bytes.min(BLOCK) / 8)) << (object.address() % BLOCK / 8);
                size += bytes;
            }
            self.live_words.word(first).store(words, Relaxed);
            self.destinations.word(first).store(placement.place(first, size) as u64, Relaxed);
        }
    }

    /// Where a living object is going.
    #[inline(always)]
    // ANCHOR: destination
    fn destination(&self, object: Oop) -> usize {
        let address = object.address();
        let below =
            self.live_words.word(address).load(Relaxed) & ((1 << (address % BLOCK / 8)) - 1);
        self.destinations.word(address).load(Relaxed) as usize + 8 * below.count_ones() as usize
    }
    // ANCHOR_END: destination

    /// Points a slot at where its object is going. It must not be done twice.
    #[inline(always)]
    unsafe fn adjust(&self, slot: &Slot) {
        // SAFETY: the slot will be current again before anybody follows it.
        unsafe { slot.store(slot.load().and_then(|object| Oop::at(self.destination(object)))) };
    }

    // ANCHOR: slide
    /// Moves the objects, lowest first, so that none lands on one that has yet to move.
    unsafe fn slide(&self, living: impl Iterator<Item = Oop>, placement: &mut impl Placement) {
        for object in living {
            let to = self.destination(object);
            if to != object.address() {
                // SAFETY: the placement promises that the room is free, or is the object's own.
                unsafe { ptr::copy(object.address() as *const u8, to as *mut u8, object.size()) };
            }
            Oop::at(to).inspect(|&moved| placement.arrived(moved));
        }
    }
    // ANCHOR_END: slide
}

/// Cuts ranges into pieces of at most `size` bytes.
pub fn pieces(ranges: &[Range<usize>], size: usize) -> Vec<Range<usize>> {
    let cut = |range: &Range<usize>| {
        let end = range.end;
        range.clone().step_by(size).map(move |start| start..end.min(start + size))
    };
    ranges.iter().flat_map(cut).collect()
}
