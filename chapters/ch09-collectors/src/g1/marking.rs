//! G1's concurrent cycle. It frees little itself: its purpose is to learn which old regions are
//! mostly garbage.
//!
//! It marks a *snapshot at the beginning*. Before the program overwrites a reference, the barrier
//! marks the object that it led to, so nothing that was alive at the start can be hidden. What has
//! become old since then is marked on arrival. So unlike CMS, the remark has nothing to scan again.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::Oop;
use ch03_runtime::heap::Barrier;
use ch03_runtime::thread::World;
use ch08_gc_algorithms::bitmap::Bitmaps;
use ch08_gc_algorithms::compact::pieces;
use ch08_gc_algorithms::event::{GC, PHASES};
use ch08_gc_algorithms::mark::needs_scanning;
use ch08_gc_algorithms::trace::Trace;

use super::G1;
use super::policy::Candidate;
use super::regions::{Role, State, TRACKED};
use crate::cycle::{Concurrent, Cycle, Cycles, step};

/// A region that is fuller than this, in percent, is not worth evacuating.
const TOO_LIVE: usize = 85;
/// The part of the heap that the cycle goes through between safepoints.
const STRIDE: usize = 64 << 10;

impl G1 {
    pub(super) fn set_marking(&self, world: &World<'_>, is_marking: bool) {
        self.is_marking.store(is_marking, Relaxed);
        world.set_barrier(if is_marking { Barrier::Call } else { Barrier::Cards });
    }

    /// Takes the snapshot, just after an evacuation: the roots, and what the survivors refer to.
    pub(super) fn start_marking(&self, world: &World<'_>, trace: &Trace) {
        let mut marker = self.marker();
        trace.roots(world, &mut marker);
        for index in self.regions.which(State::is_young) {
            // SAFETY: an evacuation leaves whole objects and labelled gaps.
            unsafe { self.regions[index].space.for_each_object(|it| trace.scan(&mut marker, it)) };
        }
        self.set_marking(world, true);
    }

    // ANCHOR: shade
    /// The barrier's work: turns an old object grey, from one of the program's threads.
    pub(super) fn shade(&self, object: Oop) {
        // SAFETY: the thread has just read the reference, and is not at a safepoint.
        let has_slots = || unsafe { needs_scanning(object) };
        if self.is_old(object) && self.bitmaps().marks().insert(object, true) && has_slots() {
            self.cycles.grey.push(object);
        }
    }
    // ANCHOR_END: shade

    /// Counts the living bytes of each old region.
    fn count_live(&self, cycle: &mut Cycle<'_, Self>) -> Option<()> {
        for index in self.regions.which(|state| state.role() == Role::Old) {
            let region = &self.regions[index];
            // SAFETY: only whole objects are marked in an old region.
            let sizes =
                self.bitmaps().marks().within(region.space.used()).map(|it| unsafe { it.size() });
            region.live.store(sizes.sum(), Relaxed);
            cycle.breathe()?;
        }
        Some(())
    }

    /// Completes the marks, frees the regions that have none, and picks the candidates.
    fn remark(&self, world: &World<'_>, trace: Trace) -> Vec<Candidate> {
        let regions = &self.regions;
        // ANCHOR: remark
        self.set_marking(world, false);
        trace.run(world, &mut self.marker());
        self.bitmaps().forget_unmarked();
        // ANCHOR_END: remark

        let (mut candidates, mut alive) = (Vec::new(), 0);
        for index in regions.which(|state| state.is_old()) {
            let (role, live) = (regions.state(index).role(), regions[index].live.load(Relaxed));
            let mut objects = self.bitmaps().starts().within(regions[index].space.used());
            if role != Role::Continued && objects.next().is_none() {
                // SAFETY: nothing in it was marked.
                unsafe { regions.release(index) };
                continue;
            }
            alive += live;
            if role == Role::Old
                && live * 100 < regions.size * TOO_LIVE
                && regions.open_old() != Some(index)
            {
                candidates.push(Candidate { region: index, live });
            }
        }
        let mut policy = self.policy.lock();
        policy.fit(alive, 0);
        regions.shrink_to(policy.capacity.get());
        if !policy.is_worthwhile(&candidates) {
            return Vec::new();
        }
        candidates.iter().for_each(|candidate| regions.set_flag(candidate.region, TRACKED, true));
        candidates
    }

    /// The parts of the heap in which old objects with references begin. The world must be stopped.
    fn scannable(&self) -> Vec<Range<usize>> {
        let regions = &self.regions;
        // SAFETY: the world is stopped, so the object has its header.
        let has_slots = |index| unsafe { needs_scanning(regions.humongous_object(index)) };
        let humongous =
            regions.which(|it| it.role() == Role::Humongous).filter(|&it| has_slots(it));
        let old = regions.which(|state| state.role() == Role::Old);
        old.chain(humongous).map(|index| regions[index].space.used()).collect()
    }

    /// Fills the candidates' remembered sets. What the program stores meanwhile is on dirty cards,
    /// which every pause adds to the sets.
    fn rebuild(&self, cycle: &mut Cycle<'_, Self>, ranges: &[Range<usize>]) -> Option<()> {
        for piece in pieces(ranges, STRIDE) {
            for object in self.bitmaps().starts().within(piece) {
                // SAFETY: the object was alive at the remark, or has been promoted since.
                unsafe {
                    object.for_each_slot(|slot| {
                        _ = slot.load().map(|to| self.regions.remember(slot, to))
                    })
                };
            }
            cycle.breathe()?;
        }
        Some(())
    }
}

impl Concurrent for G1 {
    fn cycles(&self) -> &Cycles {
        &self.cycles
    }

    fn bitmaps(&self) -> &Bitmaps {
        &self.regions.bitmaps
    }

    #[inline(always)]
    fn is_old(&self, object: Oop) -> bool {
        self.regions.state_of(object).is_old()
    }

    fn run(&self, cycle: &mut Cycle<'_, Self>) -> Option<()> {
        cycle.phase(GC, "Concurrent Mark Cycle", |cycle| {
            cycle.phase(PHASES, "Concurrent Mark From Roots", Cycle::mark)?;
            cycle.phase(PHASES, "Concurrent Count Live Data", |cycle| self.count_live(cycle))?;
            cycle.mark()?;
            let trace = cycle.take_trace();
            let (candidates, ranges) = cycle.stop(|world, log| {
                let candidates =
                    log.pause(world, self, step("Remark"), || self.remark(world, trace));
                let ranges = if candidates.is_empty() { Vec::new() } else { self.scannable() };
                Some((candidates, ranges))
            })?;
            let name = "Concurrent Rebuild Remembered Sets";
            cycle.phase(PHASES, name, |cycle| self.rebuild(cycle, &ranges))?;
            cycle.stop(|world, log| {
                let publish = || self.policy.lock().set_candidates(candidates);
                log.pause(world, self, step("Cleanup"), publish);
                Some(())
            })
        })
    }
}
