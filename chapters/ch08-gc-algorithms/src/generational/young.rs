//! The young collection: Eden and one survivor space are evacuated to the other, or to the old
//! generation. Its cost is that of the survivors and the dirty cards, however large the heap is.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use ch03_runtime::heap::dirty_card;
use ch03_runtime::{Oop, Slot};

use super::Generational;
use crate::cards;
use crate::evacuate::{Evacuation, Generation, evacuate};
use crate::event::GC;
use crate::plan::{Log, Occasion};
use crate::space::Space;

/// One young collection's view of the heap.
struct Scavenge<'h> {
    heap: &'h Generational,
    to: &'h Space,
    /// Where the old generation ends and the young begins.
    boundary: usize,
    threshold: u32,
}

// SAFETY: the to-space was empty, and the old generation hands out only what is free.
unsafe impl Evacuation for Scavenge<'_> {
    #[inline(always)]
    // ANCHOR: which
    fn is_collected(&self, object: Oop) -> bool {
        object.address() >= self.boundary && !self.to.range().contains(&object.address())
    }

    #[inline(always)]
    fn destination(&self, _: Oop, age: u32) -> Generation {
        if age < self.threshold { Generation::Young } else { Generation::Old }
    }
    // ANCHOR_END: which

    fn claim(&self, generation: Generation, least: usize, wanted: usize) -> Option<Range<usize>> {
        match generation {
            Generation::Young => self.to.claim(least, wanted),
            Generation::Old => self.heap.old.claim(least, wanted, self.heap.bitmaps.starts()),
        }
    }

    unsafe fn give_back(&self, generation: Generation, rest: Range<usize>) {
        // SAFETY: the caller's promise.
        unsafe {
            match generation {
                Generation::Young => self.to.give_back(rest),
                Generation::Old => self.heap.old.give_back(rest),
            }
        }
    }

    #[inline(always)]
    fn promoted(&self, copy: Oop, contended: bool) {
        self.heap.bitmaps.starts().insert(copy, contended);
    }

    #[inline(always)]
    // ANCHOR: remember
    fn remember(&self, slot: &Slot, target: Oop) {
        if target.address() >= self.boundary && std::ptr::from_ref(slot).addr() < self.boundary {
            dirty_card(slot);
        }
    }
    // ANCHOR_END: remember
}

impl Generational {
    // ANCHOR: guarantee
    /// Whether a young collection is likely to find room for its survivors.
    pub fn can_collect_young(&self) -> bool {
        let room = self.old_capacity.max().saturating_sub(self.old.used());
        let young = self.young_spaces().iter().map(|space| space.used().len()).sum::<usize>();
        let expected = self.state.lock().sizer.promoted.or(0.0) as usize;
        self.survivors.iter().any(|space| space.used().is_empty()) && room >= expected.min(young)
    }
    // ANCHOR_END: guarantee

    /// Collects the young generation, and tells `cleaned` of the cards that were dirty.
    ///
    /// It returns false if the old generation overflowed. The heap is then sound but untidy, and
    /// the next thing done to it must be a full collection.
    pub fn collect_young(
        &self,
        occasion: &Occasion<'_>,
        cleaned: impl FnOnce(&[Range<usize>]),
    ) -> bool {
        occasion.pause(self, "Young", |log| {
            self.log_spaces(log, || self.scavenge(occasion, log, cleaned))
        })
    }

    fn scavenge(
        &self,
        occasion: &Occasion<'_>,
        log: Log,
        cleaned: impl FnOnce(&[Range<usize>]),
    ) -> bool {
        let (started, mut state) = (Instant::now(), self.state.lock());
        let [from, to] = self.survivor_roles();
        let mut dirty = Vec::new();
        cards::take_dirty(self.old.space.used(), &mut dirty);
        cleaned(&dirty);

        let boundary = self.eden.range().start;
        let scavenge = Scavenge { heap: self, to, boundary, threshold: state.threshold };
        // SAFETY: the barrier and `remember` have dirtied the card of every old slot that leads to
        // a young object, and nothing leads into Eden or the from-space afterwards.
        unsafe {
            let roots = (self.bitmaps.starts(), dirty.as_slice());
            let outcome = evacuate(occasion, &scavenge, roots, &self.young_gang);
            if !outcome.stuck.is_empty() {
                log.announce(GC, || "Promotion failed".into());
                state.sizer.promoted.add(self.eden.used().len() as f64);
                return false;
            }
            let (survived, old) = (outcome.ages.total(), self.old.used());
            if self.foreseen.load(Relaxed) > 0 {
                let percent = 110 * survived.max(outcome.promoted) / self.eden.capacity();
                self.foreseen.store(percent + 1, Relaxed);
            }
            state.sizer.resize(started.elapsed(), survived, outcome.promoted, old);
            let sizes = state.sizer.current;
            state.threshold = outcome.ages.threshold(sizes.survivor, log);
            self.eden.clear(sizes.eden);
            from.clear(sizes.survivor);
            to.reset(to.used().end, sizes.survivor);
        }
        true
    }
}
