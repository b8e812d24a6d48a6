//! Concurrent mark-sweep.
//!
//! CMS lets the program make a mess of its marks, and then mends them. Whatever the program has
//! stored since the cycle began is on a card that has been dirty, so the *remark* pause scans those
//! cards again, along with the roots and the whole young generation. This is *incremental update*.
//!
//! Invariant: during marking, a card that a young collection cleans is kept in `changed`.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use ch03_runtime::Oop;
use ch03_runtime::heap::{Barrier, Cause, Generations, Sizes, Usage, dirty_cards};
use ch03_runtime::thread::World;
use ch08_gc_algorithms::bitmap::Bitmaps;
use ch08_gc_algorithms::cards::{self, CardScanner};
use ch08_gc_algorithms::event::GC;
use ch08_gc_algorithms::generational::{Design, Generational};
use ch08_gc_algorithms::plan::{Average, Log, Occasion, Plan};
use ch08_gc_algorithms::trace::Trace;
use ch08_gc_algorithms::{SoftPolicy, refuse};
use parking_lot::Mutex;

use crate::USE_CMS_INITIATING_OCCUPANCY_ONLY;
use crate::cycle::{self, Concurrent, Cycle, Cycles, step};
use crate::{CMS_FULL_GCS_BEFORE_COMPACTION, CMS_INITIATING_OCCUPANCY_FRACTION, parallel};
use crate::{CMS_SCAVENGE_BEFORE_REMARK, USE_CMS_COMPACT_AT_FULL_COLLECTION};

/// The percentage of the old generation at which the first cycle starts, with nothing yet known.
const FIRST_CYCLE_AT: usize = 50;

/// ParNew and CMS.
pub struct Cms {
    heap: Generational,
    cycles: Cycles,
    /// HotSpot's *mod union table*: present while marking is in progress.
    changed: Mutex<Option<Vec<Range<usize>>>>,
    growth: Mutex<Growth>,
    /// Whether a young collection has failed, so that only a compaction will do.
    is_untidy: AtomicBool,
    sweeps_since_compaction: AtomicUsize,
}

/// How fast the old generation is filling.
struct Growth {
    at: Instant,
    used: usize,
    bytes_per_second: Average,
}

impl Cms {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> io::Result<Cms> {
        if CMS_INITIATING_OCCUPANCY_FRACTION.get() > 100 {
            return refuse("CMSInitiatingOccupancyFraction must be a percentage");
        }
        let design = parallel::par_new("Concurrent Mark Sweep");
        let design = Design { generations: [design.generations[0], "CMS"], ..design };
        let growth = Growth { at: Instant::now(), used: 0, bytes_per_second: Average::default() };
        Ok(Cms {
            heap: Generational::new(sizes, design)?,
            cycles: Cycles::new(),
            changed: Mutex::default(),
            growth: Mutex::new(growth),
            is_untidy: false.into(),
            sweeps_since_compaction: 0.into(),
        })
    }

    /// Collects the young generation, and returns false if the old one has no room for that.
    fn collect_young(&self, occasion: &Occasion<'_>) -> bool {
        // A sweep that is under way may yet find the room.
        while !self.heap.can_collect_young() {
            if !self.heap.old.sweep_some(self.bitmaps().starts()) {
                return false;
            }
        }
        let keep =
            |runs: &[_]| self.changed.lock().iter_mut().for_each(|all| all.extend_from_slice(runs));
        let succeeded = self.heap.collect_young(occasion, keep);
        self.is_untidy.store(!succeeded, Relaxed);
        succeeded
    }

    /// Whether to start a cycle. One that starts too late ends in a full collection.
    fn is_time(&self, needed: usize) -> bool {
        let (used, capacity) = (self.heap.old.used(), self.heap.old_capacity.get());
        let mut growth = self.growth.lock();
        let rate = used.saturating_sub(growth.used) as f64 / growth.at.elapsed().as_secs_f64();
        growth.bytes_per_second.add(rate);
        (growth.at, growth.used) = (Instant::now(), used);

        // ANCHOR: is_time
        let is_above = |percent: usize| (used + needed) * 100 > capacity * percent;
        let would_fill = match self.cycles.last_duration() {
            Some(cycle) => {
                let expected = growth.bytes_per_second.or(0.0) * cycle.as_secs_f64();
                used + 2 * expected as usize > capacity
            }
            None => is_above(FIRST_CYCLE_AT),
        };
        is_above(CMS_INITIATING_OCCUPANCY_FRACTION.get())
            || would_fill && !USE_CMS_INITIATING_OCCUPANCY_ONLY.get()
        // ANCHOR_END: is_time
    }

    // ANCHOR: outside
    /// Marks from the roots and from every young object. We cannot tell which of those are dead
    /// without collecting them, so the fuller Eden is, the longer this takes.
    fn mark_from_outside(&self, world: &World<'_>, trace: &Trace) {
        let mut marker = self.marker();
        trace.roots(world, &mut marker);
        for space in self.heap.young_spaces() {
            // SAFETY: the buffers have been retired, and no young collection has failed.
            unsafe { space.for_each_object(|object| trace.scan(&mut marker, object)) };
        }
    }
    // ANCHOR_END: outside

    /// Scans again the marked objects on some cards.
    fn rescan(&self, trace: &mut Trace, scanner: &mut CardScanner<'_>, run: Range<usize>) {
        let mut marker = self.marker();
        // SAFETY: only whole objects get marked.
        unsafe { scanner.scan(run, |object, slot| trace.rescan(&mut marker, object, slot)) };
    }

    /// The cards that young collections have cleaned since this was last called, in order.
    fn take_changed(&self, mut runs: Vec<Range<usize>>) -> Vec<Range<usize>> {
        self.changed.lock().iter_mut().for_each(|changed| runs.append(changed));
        runs.sort_unstable_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            (next.start < run.end).then(|| run.end = run.end.max(next.end)).is_some()
        });
        runs
    }

    // ANCHOR: remark
    /// Completes the marks, and sets the sweep going. The world must be stopped.
    fn remark(&self, world: &World<'_>, mut trace: Trace) {
        let mut dirty = Vec::new();
        cards::take_dirty(self.heap.old.space.used(), &mut dirty);
        dirty.iter().cloned().for_each(dirty_cards); // the next young collection needs them too
        let mut scanner = CardScanner::new(self.bitmaps().marks());
        for run in self.take_changed(dirty) {
            self.rescan(&mut trace, &mut scanner, run);
        }
        *self.changed.lock() = None;
        self.mark_from_outside(world, &trace);
        trace.finish(world, &mut self.marker());
        self.bitmaps().forget_unmarked();
        // SAFETY: every old object that is alive has been marked.
        unsafe { self.heap.old.begin_sweep() };
    }
    // ANCHOR_END: remark

    /// Does a whole cycle in one pause, moving no old object. It returns false if that is not
    /// allowed, or was not enough.
    fn sweep_in_the_foreground(&self, occasion: &Occasion<'_>) -> bool {
        let is_due =
            self.sweeps_since_compaction.load(Relaxed) >= CMS_FULL_GCS_BEFORE_COMPACTION.get();
        let is_last_resort = matches!(occasion.policy, SoftPolicy::ClearAll);
        if USE_CMS_COMPACT_AT_FULL_COLLECTION.get() && is_due
            || is_last_resort
            || self.is_untidy.load(Relaxed)
        {
            return false;
        }
        self.sweeps_since_compaction.fetch_add(1, Relaxed);
        occasion.pause(self, "Full", |_| {
            self.cycles.grey.clear();
            self.bitmaps().marks().clear();
            self.remark(occasion.world, occasion.whole_trace());
            while self.heap.old.sweep_some(self.bitmaps().starts()) {}
            self.heap.old_capacity.fit(self.heap.old.used(), occasion.needed);
        });
        self.collect_young(occasion)
    }
}

impl Concurrent for Cms {
    fn cycles(&self) -> &Cycles {
        &self.cycles
    }

    fn bitmaps(&self) -> &Bitmaps {
        &self.heap.bitmaps
    }

    #[inline(always)]
    fn is_old(&self, object: Oop) -> bool {
        object.address() < self.heap.old.space.range().end
    }

    fn run(&self, cycle: &mut Cycle<'_, Self>) -> Option<()> {
        // ANCHOR: run
        cycle.phase(GC, "Concurrent Mark", Cycle::mark)?;
        // Whatever we can mend now, the remark will not have to.
        cycle.phase(GC, "Concurrent Preclean", |cycle| {
            let mut scanner = CardScanner::new(self.bitmaps().marks());
            for run in self.take_changed(Vec::new()) {
                self.rescan(&mut cycle.trace, &mut scanner, run);
                cycle.breathe()?;
            }
            cycle.mark()
        })?;
        // ANCHOR_END: run
        let trace = cycle.take_trace();
        cycle.stop(|world, log| {
            let occasion = Occasion::new(world, Cause::AllocationFailure, 0);
            if CMS_SCAVENGE_BEFORE_REMARK.get() && !self.collect_young(&occasion) {
                self.collect_all(&occasion);
                return None;
            }
            log.pause(world, self, step("Remark"), || self.remark(world, trace));
            Some(())
        })?;
        cycle.phase(GC, "Concurrent Sweep", |cycle| {
            while self.heap.old.sweep_some(self.bitmaps().starts()) {
                cycle.breathe()?;
            }
            self.heap.old_capacity.fit(self.heap.old.used(), 0);
            Some(())
        })
    }
}

// SAFETY: the sweep frees only what the remark left unmarked, and the rest is `Generational`'s.
unsafe impl Plan for Cms {
    fn name(&self) -> &'static str {
        self.heap.name()
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.heap.allocate(least, wanted)
    }

    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        if !self.collect_young(occasion) {
            return false;
        }
        let needed = if self.heap.is_born_old(occasion.needed) { occasion.needed } else { 0 };
        if self.is_time(needed) || occasion.cause == Cause::MetaspaceGrew {
            cycle::start(self, occasion.world, |trace, log: Log| {
                *self.changed.lock() = Some(Vec::new());
                let mark = || self.mark_from_outside(occasion.world, trace);
                log.pause(occasion.world, self, step("Initial Mark"), mark);
            });
        }
        self.heap.old_capacity.grow_to(self.heap.old.used() + needed);
        true
    }

    // ANCHOR: collect_all
    fn collect_all(&self, occasion: &Occasion<'_>) {
        self.cycles.cancel();
        if self.changed.lock().take().is_some() && occasion.cause == Cause::AllocationFailure {
            Log::begin(occasion.world.current().vm)
                .announce(GC, || "Concurrent Mode Failure".into());
        }
        if !self.sweep_in_the_foreground(occasion) {
            self.heap.collect_all(occasion);
            self.sweeps_since_compaction.store(0, Relaxed);
            self.is_untidy.store(false, Relaxed);
        }
    }
    // ANCHOR_END: collect_all

    fn usage(&self) -> Usage {
        self.heap.usage()
    }

    fn generations(&self) -> Option<Generations> {
        self.heap.generations()
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        self.heap.occupied()
    }

    fn barrier(&self) -> Barrier {
        Barrier::Cards
    }
}
