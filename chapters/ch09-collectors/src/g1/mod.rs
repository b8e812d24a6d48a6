//! Garbage-First. CMS cannot move old objects without moving them all, in one long pause. G1 cuts
//! the heap into regions, and moves out of a few in each pause: as many as the pause has time for.
//!
//! ```text
//! young pauses -> Concurrent Start -> marking -> Remark -> Cleanup -> mixed pauses -> young pauses
//! ```

mod deduplicate;
mod full;
mod marking;
pub mod model;
mod pause;
mod policy;
mod regions;

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ch03_runtime::heap::{Barrier, Cause, Generations, Sizes, Usage, dirty_card};
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::compact::Compactor;
use ch08_gc_algorithms::event::{self, HEAP, Title};
use ch08_gc_algorithms::gang::Gang;
use ch08_gc_algorithms::plan::{Log, Occasion, Plan};
pub(crate) use deduplicate::DEDUPLICATION;
use deduplicate::Deduplicator;
use parking_lot::Mutex;
use policy::Policy;
use regions::{Regions, Role, State};

use crate::USE_STRING_DEDUPLICATION;
use crate::cycle::{self, Cycles};
use crate::parallel::pause_threads;

/// The tags of a map of the regions, which is drawn before and after each pause.
pub const REGIONS: &str = "regions";

/// The G1 collector.
pub struct G1 {
    regions: Regions,
    policy: Mutex<Policy>,
    /// The policy's latest answers, for those who must not wait for it.
    eden_regions: AtomicUsize,
    capacity: AtomicUsize,
    /// The bytes that the next pause should copy, if `-Xms` says that memory is there to be used.
    foreseen: Option<AtomicUsize>,
    gang: Gang,
    compactor: Compactor,
    cycles: Cycles,
    is_marking: AtomicBool,
    strings: Option<&'static Deduplicator>,
}

impl G1 {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> io::Result<G1> {
        let regions = Regions::new(sizes.max)?;
        let sizes = Sizes { max: regions.range().len(), ..sizes };
        let g1 = G1 {
            policy: Mutex::new(Policy::new(sizes, regions.size)?),
            eden_regions: 0.into(),
            capacity: 0.into(),
            foreseen: sizes.initial.map(|_| 0.into()),
            gang: Gang::new(pause_threads()),
            compactor: Compactor::new(regions.range().end)?,
            cycles: Cycles::new(),
            is_marking: false.into(),
            strings: USE_STRING_DEDUPLICATION.get().then(|| &*Box::leak(Box::default())),
            regions,
        };
        g1.plan_ahead(0);
        Ok(g1)
    }

    /// Whether an object of this size gets regions of its own.
    fn is_humongous(&self, size: usize) -> bool {
        size > self.regions.size / 2
    }

    /// Gives it those, if the heap's capacity allows. It is old from birth.
    fn allocate_humongous(&self, size: usize) -> Option<Range<usize>> {
        if self.taken_bytes() + size > self.capacity.load(Relaxed) {
            return None;
        }
        let run = self.regions.allocate_humongous(size)?;
        self.admit_to_old(Oop::at(run.start)?, true);
        Some(run)
    }

    /// The bytes of the regions that hold old objects.
    fn old_bytes(&self) -> usize {
        self.regions.which(State::is_old).count() * self.regions.size
    }

    /// The bytes of the regions that are not free.
    fn taken_bytes(&self) -> usize {
        (self.regions.count() - self.regions.free_count()) * self.regions.size
    }

    /// Records an object that has just become old. A marking in progress takes it for alive.
    #[inline(always)]
    fn admit_to_old(&self, object: Oop, contended: bool) {
        self.regions.bitmaps.starts().insert(object, contended);
        if self.is_marking.load(Relaxed) {
            self.regions.bitmaps.marks().insert(object, contended);
        }
    }

    /// Asks the policy how much may be allocated before the next pause.
    fn plan_ahead(&self, needed: usize) {
        let (policy, size) = (self.policy.lock(), self.regions.size);
        policy.capacity.grow_to(self.taken_bytes() + needed.next_multiple_of(size));
        let eden = policy.eden_regions(self.taken_bytes() / size, self.regions.free_count());
        self.eden_regions.store(eden, Relaxed);
        self.capacity.store(policy.capacity.get(), Relaxed);
        self.foreseen.as_ref().inspect(|it| it.store(policy.copying(eden * size), Relaxed));
    }

    /// Keeps the pages that the next pause will need in step with the filling of Eden.
    fn prepare_for_survivors(&self, run: &Range<usize>) {
        let (regions, Some(foreseen)) = (&self.regions, &self.foreseen) else { return };
        if run.start == regions[regions.index_of(run.start)].space.range().start {
            let filled = regions.opened(Role::Eden);
            let survivors = foreseen.load(Relaxed) * filled / self.eden_regions.load(Relaxed);
            // One region is for the survivors, and another for the old.
            regions.prepare(survivors + 2 * regions.size);
        }
    }

    /// Does one pause, and logs what it did to the regions.
    fn pause(&self, occasion: &Occasion<'_>, title: Title, work: impl FnOnce(Log)) {
        let (world, t) = (occasion.world, occasion.world.current());
        let count = |roles: &[Role]| self.regions.which(|it| roles.contains(&it.role())).count();
        let humongous = [Role::Humongous, Role::Continued];
        let census = || [&[Role::Eden][..], &[Role::Survivor], &[Role::Old], &humongous].map(count);
        let log = Log::begin(t.vm);
        log.pause(world, self, title, || {
            let before = census();
            log.announce(REGIONS, || format!("before {}", self.regions.map()));
            self.strings.inspect(|strings| strings.prepare(t));
            work(log);
            self.strings.inspect(|strings| strings.hand_over(t));
            self.plan_ahead(occasion.needed);
            let (after, eden) = (census(), self.eden_regions.load(Relaxed));
            let survivors = eden.div_ceil(ch08_gc_algorithms::SURVIVOR_RATIO.get());
            let change = |index: usize| format!("regions: {}->{}", before[index], after[index]);
            log.say(REGIONS, || format!("after  {}", self.regions.map()));
            log.say(HEAP, || format!("Eden {}({eden})", change(0)));
            log.say(HEAP, || format!("Survivor {}({survivors})", change(1)));
            log.say(HEAP, || format!("Old {}", change(2)));
            log.say(HEAP, || format!("Humongous {}", change(3)));
        });
    }
}

// SAFETY: a region hands out each byte once, and is freed only when it has been evacuated or
// compacted, or when a trace has found nothing in it.
unsafe impl Plan for G1 {
    fn name(&self) -> &'static str {
        "G1"
    }

    // ANCHOR: allocate
    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        let run = if self.is_humongous(least) {
            self.allocate_humongous(least)?
        } else {
            let eden = (Role::Eden, self.eden_regions.load(Relaxed));
            self.regions.fill(eden, |space| space.allocate(least, wanted))?
        };
        self.prepare_for_survivors(&run);
        Some(run)
    }
    // ANCHOR_END: allocate

    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        let humongous = if self.is_humongous(occasion.needed) { occasion.needed } else { 0 };
        let policy = self.policy.lock();
        let threshold =
            policy.marking_threshold(self.eden_regions.load(Relaxed), self.cycles.last_duration());
        let is_due =
            self.old_bytes() + humongous > threshold || occasion.cause == Cause::MetaspaceGrew;
        let is_mixed = policy.has_candidates();
        let starts_marking = is_due && !is_mixed && !self.cycles.is_active();
        drop(policy);

        let kind = match (is_mixed, starts_marking) {
            (true, _) => "Young (Mixed)",
            (_, true) => "Young (Concurrent Start)",
            _ => "Young (Normal)",
        };
        let cause = match occasion.cause {
            Cause::AllocationFailure if humongous > 0 => "G1 Humongous Allocation",
            Cause::AllocationFailure => "G1 Evacuation Pause",
            other => event::describe(other),
        };
        self.pause(occasion, Title { kind, cause: Some(cause) }, |log| {
            self.evacuate(occasion, log);
            if starts_marking {
                cycle::start(self, occasion.world, |trace, _| {
                    self.start_marking(occasion.world, trace)
                });
            }
        });
        true
    }

    fn collect_all(&self, occasion: &Occasion<'_>) {
        let cause = match occasion.cause {
            Cause::AllocationFailure => "G1 Compaction Pause",
            other => event::describe(other),
        };
        self.pause(occasion, Title { kind: "Full", cause: Some(cause) }, |log| {
            self.compact(occasion, log)
        });
    }

    fn usage(&self) -> Usage {
        let used = self.regions.used(|it| it.role() != Role::Free).map(|range| range.len()).sum();
        let committed = self.capacity.load(Relaxed).max(self.taken_bytes());
        Usage { used, committed, max: self.regions.range().len() }
    }

    /// Any region may be of any generation, and the survivors need no second space.
    fn generations(&self) -> Option<Generations> {
        let (all, size) = (self.usage(), self.regions.size);
        let young = |role: Role, planned: usize| {
            let ranges = || self.regions.used(|it| it.role() == role);
            let committed = ranges().count().max(planned) * size;
            Usage { used: ranges().map(|range| range.len()).sum(), committed, ..all }
        };
        let eden = young(Role::Eden, self.eden_regions.load(Relaxed));
        let survivor = young(Role::Survivor, 0);
        let used = all.used.saturating_sub(eden.used + survivor.used);
        let committed = all.committed.saturating_sub(eden.committed + survivor.committed).max(used);
        let survivors = [Usage { used: 0, committed: 0, max: 0 }, survivor];
        Some(Generations { eden, survivors, old: Usage { used, committed, ..all } })
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<_> = self.regions.used(|it| it.role() != Role::Free).collect();
        ranges
            .dedup_by(|next, last| (next.start == last.end).then(|| last.end = next.end).is_some());
        ranges
    }

    fn barrier(&self) -> Barrier {
        if self.is_marking.load(Relaxed) { Barrier::Call } else { Barrier::Cards }
    }

    // ANCHOR: barrier
    fn before_store(&self, slot: &Slot) {
        slot.load().inspect(|&overwritten| self.shade(overwritten));
        dirty_card(slot);
    }
    // ANCHOR_END: barrier

    fn keep_alive(&self, object: Oop) {
        self.shade(object);
    }
}
