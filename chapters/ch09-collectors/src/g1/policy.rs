//! G1's decisions: how much to collect in a pause, and when to start marking.
//!
//! All rest on one model. A pause takes a fixed time, plus some for each byte that it copies, and
//! both are learnt from the pauses so far.

use std::io;
use std::time::Duration;

use ch03_runtime::heap::Sizes;
use ch08_gc_algorithms::plan::{Average, Overhead};
use ch08_gc_algorithms::sizing::Capacity;
use ch08_gc_algorithms::{MAX_NEW_SIZE, MAX_TENURING_THRESHOLD, NEW_SIZE, refuse};

use crate::{
    G1_USE_ADAPTIVE_IHOP, GC_TIME_RATIO, INITIATING_HEAP_OCCUPANCY_PERCENT, MAX_GC_PAUSE_MILLIS,
};

/// The capacity that a heap starts with, unless `-Xms` says.
const FIRST_CAPACITY: usize = 16 << 20;
/// The mixed pauses over which a cycle's candidates are spread, at the most.
const MIXED_PAUSES: usize = 8;
/// Mixed pauses stop when they could free no more than this percentage of the heap.
const TOLERABLE_WASTE: usize = 5;

/// An old region that is worth evacuating.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) region: usize,
    pub(super) live: usize,
}

/// What one evacuation pause came to, in bytes.
pub(super) struct Sample {
    pub(super) pause: Duration,
    pub(super) young: usize,
    pub(super) copied: usize,
    pub(super) copied_from_old: usize,
    pub(super) old_after: usize,
}

pub(super) struct Policy {
    pub(super) capacity: Capacity,
    pub(super) tenuring_threshold: u32,
    region: usize,
    /// The old regions still to be evacuated, the best last.
    candidates: Vec<Candidate>,
    least_per_pause: usize,
    fixed_seconds: Average,
    seconds_per_byte: Average,
    survival: Average,
    old_bytes_per_second: Average,
    old: usize,
    overhead: Overhead,
}

impl Policy {
    pub(super) fn new(sizes: Sizes, region: usize) -> io::Result<Policy> {
        if INITIATING_HEAP_OCCUPANCY_PERCENT.get() > 100 || MAX_GC_PAUSE_MILLIS.get() == 0 {
            return refuse(
                "InitiatingHeapOccupancyPercent must be a percentage, and MaxGCPauseMillis at least 1",
            );
        }
        if NEW_SIZE.get() >= sizes.max {
            return refuse(
                "The young generation (-Xmn) leaves no room in the heap (-Xmx) for the old",
            );
        }
        let initial = sizes.initial.unwrap_or(FIRST_CAPACITY + NEW_SIZE.get()).max(4 * region);
        let (fixed_seconds, seconds_per_byte, survival, old_bytes_per_second) = Default::default();
        Ok(Policy {
            capacity: Capacity::new(Some(initial), sizes.max),
            tenuring_threshold: MAX_TENURING_THRESHOLD.get().min(16) as u32,
            region,
            candidates: Vec::new(),
            least_per_pause: 0,
            fixed_seconds,
            seconds_per_byte,
            survival,
            old_bytes_per_second,
            old: 0,
            overhead: Overhead::default(),
        })
    }

    pub(super) fn learn(&mut self, sample: Sample) {
        let (seconds, period) = (sample.pause.as_secs_f64(), self.overhead.add(sample.pause));
        // A pause that copies little shows the fixed cost, and one that copies much shows the rest.
        if sample.copied < 256 << 10 {
            self.fixed_seconds.add(seconds);
        } else {
            let copying = (seconds - self.fixed_seconds.or(0.0)).max(seconds / 4.0);
            self.seconds_per_byte.add(copying / sample.copied as f64);
        }
        let survived = sample.copied.saturating_sub(sample.copied_from_old);
        self.survival.add(survived as f64 / sample.young.max(1) as f64);
        let growth =
            sample.old_after.saturating_sub(std::mem::replace(&mut self.old, sample.old_after));
        self.old_bytes_per_second.add(growth as f64 / period.as_secs_f64());

        let tolerable = 1.0 / (1.0 + GC_TIME_RATIO.chosen().unwrap_or(12) as f64);
        if self.overhead.share.or(0.0) > tolerable {
            self.capacity.grow_to((self.capacity.get() * 5 / 4).min(3 * self.old + (64 << 20)));
        }
    }

    /// Sizes the heap for what a marking has found alive.
    pub(super) fn fit(&mut self, live: usize, needed: usize) {
        self.capacity.fit(live + live / 2, needed + NEW_SIZE.get());
        self.old = live;
    }

    /// The bytes that a pause can copy and still meet its goal.
    fn budget(&self) -> f64 {
        let goal = MAX_GC_PAUSE_MILLIS.get() as f64 / 1000.0;
        (goal - self.fixed_seconds.or(0.0)).max(0.0) / self.seconds_per_byte.or(2e-9)
    }

    /// How many regions Eden may have, given those that are used and those that are free.
    pub(super) fn eden_regions(&self, used: usize, free: usize) -> usize {
        let owed: usize =
            self.candidates.iter().rev().take(self.least_per_pause).map(|it| it.live).sum();
        let by_pause = (self.budget() - owed as f64) / self.survival.or(0.5).max(0.01);
        let capacity = self.capacity.get();
        let by_room =
            (capacity * 6 / 10).min((capacity * 9 / 10).saturating_sub(used * self.region));
        let wanted = (by_pause as usize).min(by_room.max(capacity / 10)).max(NEW_SIZE.get());
        let most = MAX_NEW_SIZE.chosen().or(NEW_SIZE.chosen()).unwrap_or(usize::MAX);
        // Some of the free regions must be left for the survivors.
        let affordable = (free as f64 / (1.1 + self.survival.or(0.5).min(1.0))) as usize;
        (wanted.min(most) / self.region).min(affordable).max(1)
    }

    /// How full the old regions may get before marking starts. It should end just as they fill.
    pub(super) fn marking_threshold(&self, eden: usize, cycle: Option<Duration>) -> usize {
        let capacity = self.capacity.get();
        match cycle.filter(|_| G1_USE_ADAPTIVE_IHOP.get()) {
            Some(cycle) => {
                let meanwhile = 1.5 * self.old_bytes_per_second.or(0.0) * cycle.as_secs_f64();
                let young = (eden * self.region).min(capacity / 4);
                (capacity * 85 / 100).saturating_sub(young + meanwhile as usize)
            }
            None => capacity * INITIATING_HEAP_OCCUPANCY_PERCENT.get() / 100,
        }
    }

    /// Whether there are old regions waiting for mixed pauses.
    pub(super) fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// Whether these regions hold enough garbage to be worth evacuating.
    pub(super) fn is_worthwhile(&self, candidates: &[Candidate]) -> bool {
        let garbage: usize = candidates.iter().map(|it| self.region - it.live).sum();
        garbage * 100 > self.capacity.get() * TOLERABLE_WASTE
    }

    /// Replaces the candidates. *Garbage first*: the emptiest region frees the most for the least.
    pub(super) fn set_candidates(&mut self, mut candidates: Vec<Candidate>) {
        candidates.sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.live));
        self.least_per_pause = candidates.len().div_ceil(MIXED_PAUSES);
        self.candidates = candidates;
    }

    /// Picks the old regions for a pause that also has `young` bytes to collect, and `free` regions
    /// to copy into. It returns them, and those that it has given up on.
    pub(super) fn pick(&mut self, young: usize, free: usize) -> [Vec<Candidate>; 2] {
        let mut copying = young as f64 * self.survival.or(0.5);
        let (budget, room) = (self.budget(), (free.saturating_sub(1) * self.region) as f64);
        let mut picked = Vec::new();
        while let Some(next) = self.candidates.pop_if(|next| {
            let total = copying + next.live as f64;
            total <= room && (total <= budget || picked.len() < self.least_per_pause)
        }) {
            copying += next.live as f64;
            picked.push(next);
        }
        let goes_on = !picked.is_empty() && self.is_worthwhile(&self.candidates);
        [picked, if goes_on { Vec::new() } else { std::mem::take(&mut self.candidates) }]
    }
}
