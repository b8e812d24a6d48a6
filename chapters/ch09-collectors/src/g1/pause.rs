//! The evacuation pause: all the young regions and, if it is *mixed*, some old ones.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use ch03_runtime::heap::dirty_cards;
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::SURVIVOR_RATIO;
use ch08_gc_algorithms::cards;
use ch08_gc_algorithms::evacuate::{Evacuation, Generation, evacuate};
use ch08_gc_algorithms::event::{ERGO, GC};
use ch08_gc_algorithms::mark::needs_scanning;
use ch08_gc_algorithms::plan::{Log, Occasion};

use super::G1;
use super::model::Sample;
use super::regions::{COLLECTED, Role, State, TRACKED, UNREACHED};

/// A humongous array with more remembered cards than this is not worth checking at every pause.
const POPULAR: usize = 64;

/// One pause's view of the heap.
struct Pause<'h> {
    g1: &'h G1,
    threshold: u32,
    survivor_regions: usize,
}

// SAFETY: it copies only into regions that were free, or into the unused end of an old one that is
// not being collected.
unsafe impl Evacuation for Pause<'_> {
    #[inline(always)]
    fn is_collected(&self, object: Oop) -> bool {
        self.g1.regions.state_of(object).has(COLLECTED)
    }

    #[inline(always)]
    fn destination(&self, object: Oop, age: u32) -> Generation {
        let stays_young = age < self.threshold && self.g1.regions.state_of(object).is_young();
        if stays_young { Generation::Young } else { Generation::Old }
    }

    fn claim(&self, generation: Generation, least: usize, wanted: usize) -> Option<Range<usize>> {
        let kind = match generation {
            Generation::Young => (Role::Survivor, self.survivor_regions),
            Generation::Old => (Role::Old, usize::MAX),
        };
        self.g1.regions.fill(kind, |space| space.claim(least, wanted))
    }

    unsafe fn give_back(&self, _: Generation, rest: Range<usize>) {
        let regions = &self.g1.regions;
        // SAFETY: the caller's promise.
        unsafe { regions[regions.index_of(rest.start)].space.give_back(rest) };
    }

    #[inline(always)]
    fn promoted(&self, copy: Oop, contended: bool) {
        self.g1.admit_to_old(copy, contended);
    }

    #[inline(always)]
    fn copied(&self, copy: Oop, generation: Generation, age: u32) {
        if let Some(strings) = &self.g1.strings {
            strings.consider(copy, generation, age);
        }
    }

    #[inline(always)]
    fn remember(&self, slot: &Slot, target: Oop) {
        self.g1.regions.remember(slot, target);
    }

    #[inline(always)]
    fn reached(&self, object: Oop) {
        let regions = &self.g1.regions;
        if regions.state_of(object).has(UNREACHED) {
            regions.set_flag(regions.index_of(object.address()), UNREACHED, false);
        }
    }
}

impl G1 {
    /// Evacuates the young regions, and as many old ones as the policy picks.
    pub(super) fn evacuate(&self, occasion: &Occasion<'_>, log: Log) {
        let (regions, started, mut policy) = (&self.regions, Instant::now(), self.policy.lock());
        let young: usize = regions.used(State::is_young).map(|range| range.len()).sum();
        let eden = regions.which(|state| state.role() == Role::Eden).count() * regions.size;
        let [old, dropped] = policy.pick(young, regions.free_count());
        dropped.iter().for_each(|candidate| regions.untrack(candidate.region));
        log.say(ERGO, || {
            format!("Collection set: {}K young, {} old regions", young >> 10, old.len())
        });
        // ANCHOR: gather
        let collected: Vec<_> =
            regions.which(State::is_young).chain(old.iter().map(|it| it.region)).collect();
        for &index in &collected {
            regions.set_flag(index, COLLECTED, true);
            regions.set_flag(index, TRACKED, false);
            regions.recall(index);
        }
        self.suspect_humongous_arrays();
        regions.close(&[Role::Eden, Role::Survivor]);

        let mut dirty = Vec::new();
        let stays = |state: State| state.is_old() && !state.has(COLLECTED);
        regions.used(stays).for_each(|range| cards::take_dirty(range, &mut dirty));
        // ANCHOR_END: gather
        let survivor_regions = self.eden_regions.load(Relaxed).div_ceil(SURVIVOR_RATIO.get());
        let pause = Pause { g1: self, threshold: policy.tenuring_threshold, survivor_regions };
        // SAFETY: by the regions' invariant, the dirty cards now cover every way in.
        let outcome =
            unsafe { evacuate(occasion, &pause, (regions.bitmaps.starts(), &dirty), &self.gang) };

        if !outcome.stuck.is_empty() {
            log.announce(GC, || "To-space exhausted".into());
            self.keep_in_place(outcome.stuck.iter().map(|(object, _)| *object));
        }
        // SAFETY: the living have left the collected regions, and nothing reached the suspects.
        regions
            .which(|it| it.has(COLLECTED | UNREACHED))
            .for_each(|it| unsafe { regions.release(it) });

        policy.tenuring_threshold = outcome.ages.threshold(survivor_regions * regions.size, log);
        let copied = outcome.ages.total() + outcome.promoted;
        let survived = copied.saturating_sub(old.iter().map(|candidate| candidate.live).sum());
        log.say(ERGO, || format!("Copied {}K", copied >> 10));
        let sample = Sample { pause: started.elapsed(), eden, young, survived, copied };
        policy.learn(sample, self.old_bytes());
    }

    // ANCHOR: suspect
    /// Prepares to free, in this very pause, the humongous arrays that nothing refers to. Only
    /// arrays of numbers qualify: a marking in progress can have no use for what they hold.
    fn suspect_humongous_arrays(&self) {
        let regions = &self.regions;
        for index in regions.which(|state| state.role() == Role::Humongous && state.has(TRACKED)) {
            // SAFETY: the world is stopped, so the object has its header.
            let has_slots = unsafe { needs_scanning(regions.humongous_object(index)) };
            if has_slots || regions.remembered_cards(index) > POPULAR {
                regions.untrack(index);
            } else {
                regions.recall(index);
                regions.set_flag(index, UNREACHED, true);
            }
        }
    }
    // ANCHOR_END: suspect

    // ANCHOR: keep_in_place
    /// Evacuation failure. A region that still has living objects becomes old, with just those.
    fn keep_in_place(&self, stuck: impl Iterator<Item = Oop>) {
        let regions = &self.regions;
        for object in stuck {
            let index = regions.index_of(object.address());
            if regions.state(index).has(COLLECTED) {
                regions.bitmaps.starts().clear_within(regions[index].space.range());
                regions.assign(index, Role::Old, regions[index].space.used().end);
            }
            self.admit_to_old(object, false);
            // SAFETY: the object is whole. Its slots were followed as if they were young.
            dirty_cards(object.address()..object.address() + unsafe { object.size() });
        }
    }
    // ANCHOR_END: keep_in_place
}
