//! G1's decisions: how much to collect in a pause, and when to start marking.

use std::io;
use std::time::Duration;

use ch03_runtime::heap::Sizes;
use ch08_gc_algorithms::generational::largest_young;
use ch08_gc_algorithms::plan::{Average, Overhead};
use ch08_gc_algorithms::sizing::Capacity;
use ch08_gc_algorithms::{MAX_NEW_SIZE, MAX_TENURING_THRESHOLD, NEW_SIZE, refuse};

use super::model::{Model, Sample};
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

pub(super) struct Policy {
    pub(super) capacity: Capacity,
    pub(super) tenuring_threshold: u32,
    region: usize,
    /// The old regions still to be evacuated, the best last.
    candidates: Vec<Candidate>,
    least_per_pause: usize,
    goal: Duration,
    model: Model,
    old_bytes_per_second: Average,
    old: usize,
    overhead: Overhead,
}

impl Policy {
    pub(super) fn new(sizes: Sizes, region: usize) -> io::Result<Policy> {
        if INITIATING_HEAP_OCCUPANCY_PERCENT.get() > 100 {
            return refuse("InitiatingHeapOccupancyPercent must be a percentage");
        }
        if MAX_GC_PAUSE_MILLIS.get() == 0 {
            return refuse("MaxGCPauseMillis must be at least 1 for G1");
        }
        largest_young(sizes)?;
        let initial = sizes.initial.unwrap_or(FIRST_CAPACITY + NEW_SIZE.get()).max(4 * region);
        Ok(Policy {
            capacity: Capacity::new(Some(initial), sizes.max),
            tenuring_threshold: MAX_TENURING_THRESHOLD.get() as u32,
            region,
            candidates: Vec::new(),
            least_per_pause: 0,
            goal: Duration::from_millis(MAX_GC_PAUSE_MILLIS.get() as u64),
            model: Model::default(),
            old_bytes_per_second: Average::default(),
            old: 0,
            overhead: Overhead::default(),
        })
    }

    /// Learns from a pause, after which the old regions take up `old` bytes.
    pub(super) fn learn(&mut self, sample: Sample, old: usize) {
        self.model.learn(sample);
        let period = self.overhead.add(sample.pause);
        let growth = old.saturating_sub(std::mem::replace(&mut self.old, old));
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

    /// The bytes that the next pause must copy out of old regions.
    fn owed(&self) -> usize {
        self.candidates.iter().rev().take(self.least_per_pause).map(|it| it.live).sum()
    }

    /// The bytes that the next pause is expected to copy, if it has `young` bytes to collect.
    pub(super) fn copying(&self, young: usize) -> usize {
        (young as f64 * self.model.survival()) as usize + self.owed()
    }

    /// How many regions Eden may have, given those that are used and those that are free.
    pub(super) fn eden_regions(&self, used: usize, free: usize) -> usize {
        let by_pause = self.model.eden(self.goal, self.owed());
        let capacity = self.capacity.get();
        let by_room =
            (capacity * 6 / 10).min((capacity * 9 / 10).saturating_sub(used * self.region));
        let wanted = by_pause.min(by_room.max(capacity / 10)).max(NEW_SIZE.get());
        let most = MAX_NEW_SIZE.chosen().or(NEW_SIZE.chosen()).unwrap_or(usize::MAX);
        // Some of the free regions must be left for the survivors.
        let affordable = (free as f64 / (1.1 + self.model.survival())) as usize;
        (wanted.min(most) / self.region).min(affordable).max(1)
    }

    // ANCHOR: threshold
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
    // ANCHOR_END: threshold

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
        // ANCHOR: pick
        let (budget, room) = (self.model.budget(self.goal), free.saturating_sub(1) * self.region);
        let mut copying = (young as f64 * self.model.survival()) as usize;
        let mut picked = Vec::new();
        while let Some(next) = self.candidates.pop_if(|next| {
            let total = copying + next.live;
            total <= room && (total <= budget || picked.len() < self.least_per_pause)
        }) {
            copying += next.live;
            picked.push(next);
        }
        // ANCHOR_END: pick
        let goes_on = !picked.is_empty() && self.is_worthwhile(&self.candidates);
        [picked, if goes_on { Vec::new() } else { std::mem::take(&mut self.candidates) }]
    }
}
