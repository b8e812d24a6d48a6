//! Generations. Most objects die young, so we collect the young often, by copying, and the rest
//! seldom, by compacting.
//!
//! ```text
//! | old generation                  | Eden            | survivor | survivor |
//! ```
//!
//! Invariant: an old slot that leads to a young object is on a dirty card.

mod full;
mod shape;
mod young;

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ch03_runtime::Oop;
use ch03_runtime::heap::{Barrier, Cause, Generations, Sizes, Usage};
use parking_lot::Mutex;
use shape::Sizer;
pub use shape::{Goals, largest_young};

use crate::bitmap::Bitmaps;
use crate::compact::Compactor;
use crate::event::HEAP;
use crate::free_list::FreeListSpace;
use crate::gang::Gang;
use crate::plan::{Log, Occasion, Plan};
use crate::sizing::Capacity;
use crate::space::{self, Space};
use crate::{MAX_TENURING_THRESHOLD, PRETENURE_SIZE_THRESHOLD};

/// What tells one generational collector from another.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    /// The collector's name.
    pub name: &'static str,
    /// What the log calls the young generation, and the old.
    pub generations: [&'static str; 2],
    /// The threads that do a young collection.
    pub young_threads: usize,
    /// The threads that do a full one.
    pub full_threads: usize,
    /// How the young generation is sized.
    pub goals: Goals,
}

impl Design {
    /// One thread does it all. This is HotSpot's Serial collector.
    pub const SERIAL: Design = Design {
        name: "Serial",
        generations: ["DefNew", "Tenured"],
        young_threads: 1,
        full_threads: 1,
        goals: Goals::FRUGAL,
    };
}

/// A heap of two generations.
pub struct Generational {
    /// The old generation.
    pub old: FreeListSpace,
    /// How full the old generation may get before it is collected.
    pub old_capacity: Capacity,
    /// Which old objects there are, and which have been marked.
    pub bitmaps: Bitmaps,
    young_gang: Gang,
    full_gang: Gang,
    eden: Space,
    survivors: [Space; 2],
    compactor: Compactor,
    design: Design,
    /// An object of this size or more starts its life old.
    pretenure: usize,
    /// The percentage of Eden for which pages are prepared in the spaces that it is copied to.
    /// It is zero unless `-Xms` has said that memory is there to be used.
    foreseen: AtomicUsize,
    state: Mutex<State>,
}

struct State {
    sizer: Sizer,
    threshold: u32,
}

impl Generational {
    /// Reserves the heap.
    pub fn new(sizes: Sizes, design: Design) -> io::Result<Generational> {
        let (sizer, old_capacity) = shape::divide(sizes, design.goals)?;
        let (largest, current) = (sizer.largest, sizer.current);
        let [old, eden, first, second] =
            space::reserve([old_capacity.max(), largest.eden, largest.survivor, largest.survivor])?;
        for (space, size) in
            [(&eden, current.eden), (&first, current.survivor), (&second, current.survivor)]
        {
            // SAFETY: there are no objects yet.
            unsafe { space.clear(size) };
        }
        let end = second.range().end;
        Ok(Generational {
            old: FreeListSpace::new(old),
            old_capacity,
            bitmaps: Bitmaps::new(end)?,
            young_gang: Gang::new(design.young_threads),
            full_gang: Gang::new(design.full_threads),
            eden,
            survivors: [first, second],
            compactor: Compactor::new(end)?,
            design,
            pretenure: Some(PRETENURE_SIZE_THRESHOLD.get())
                .filter(|&it| it > 0)
                .unwrap_or(usize::MAX),
            foreseen: sizes.initial.map_or(0, |_| 60).into(),
            state: Mutex::new(State { sizer, threshold: MAX_TENURING_THRESHOLD.get() as u32 }),
        })
    }

    /// Eden and the two survivor spaces.
    pub fn young_spaces(&self) -> [&Space; 3] {
        [&self.eden, &self.survivors[0], &self.survivors[1]]
    }

    /// The survivor space that has the survivors, and the other.
    fn survivor_roles(&self) -> [&Space; 2] {
        let [first, second] = &self.survivors;
        if first.used().is_empty() { [second, first] } else { [first, second] }
    }

    // ANCHOR: born_old
    /// Whether an object of this size skips the young generation.
    pub fn is_born_old(&self, size: usize) -> bool {
        size >= self.pretenure || size > self.eden.capacity() / 2 && size > 64 << 10
    }
    // ANCHOR_END: born_old

    /// Whether the old generation has outgrown its capacity, or would with `needed` more bytes.
    pub fn is_old_full(&self, needed: usize) -> bool {
        let needed = if self.is_born_old(needed) { needed } else { 0 };
        self.old.used() + needed > self.old_capacity.get()
    }

    /// Allocates one object in the old generation, whatever its capacity.
    pub fn allocate_old(&self, size: usize) -> Option<Range<usize>> {
        let run = self.old.allocate(size, size, self.bitmaps.starts())?;
        self.bitmaps.starts().insert(Oop::at(run.start)?, true);
        Some(run)
    }

    /// Keeps the pages that the next young collection will need in step with the filling of Eden.
    fn prepare_for_survivors(&self) {
        let survivors = self.eden.used().len() / 100 * self.foreseen.load(Relaxed);
        if survivors > 0 {
            let to = self.survivor_roles()[1];
            to.prepare(survivors.min(to.capacity()));
            let room = self.old_capacity.get().saturating_sub(self.old.space.used().len());
            self.old.space.prepare(survivors.min(room));
        }
    }

    /// Does `work`, and logs how it changed each space.
    fn log_spaces<R>(&self, log: Log, work: impl FnOnce() -> R) -> R {
        let measure = || {
            let of = |space: &Space| [space.used().len(), space.capacity()];
            let (eden, from) = (of(&self.eden), of(self.survivor_roles()[0]));
            let old = [self.old.used(), self.old_capacity.get().max(self.old.used())];
            [[eden[0] + from[0], eden[1] + from[1]], eden, from, old]
        };
        let (before, result, after) = (measure(), work(), measure());
        let show = |[used, capacity]: [usize; 2]| format!("{}K({}K)", used >> 10, capacity >> 10);
        let change = |index: usize| format!("{}->{}", show(before[index]), show(after[index]));
        let [young, old] = self.design.generations;
        log.say(HEAP, || format!("{young}: {} Eden: {} From: {}", change(0), change(1), change(2)));
        log.say(HEAP, || format!("{old}: {}", change(3)));
        result
    }
}

// SAFETY: each space hands out a byte once, and is emptied only by evacuating or compacting it.
unsafe impl Plan for Generational {
    fn name(&self) -> &'static str {
        self.design.name
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        if self.is_born_old(least) {
            if !self.is_old_full(least) {
                return self.allocate_old(least);
            }
            if self.old_capacity.get() < self.old_capacity.max() {
                return None;
            }
        }
        self.prepare_for_survivors();
        // A buffer must be too small to hold an object that should be born old.
        self.eden.allocate(least, wanted.min(self.pretenure.saturating_sub(8) & !7).max(least))
    }

    // ANCHOR: collect_some
    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        let is_enough =
            occasion.cause != Cause::MetaspaceGrew && !self.is_old_full(occasion.needed);
        is_enough && self.can_collect_young() && self.collect_young(occasion, |_| ())
    }
    // ANCHOR_END: collect_some

    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |log| self.log_spaces(log, || self.compact(occasion, log)));
    }

    fn usage(&self) -> Usage {
        let ([from, to], old) = (self.survivor_roles(), self.old.used());
        Usage {
            used: old + self.eden.used().len() + from.used().len() + to.used().len(),
            committed: self.old_capacity.get().max(old) + self.eden.capacity() + from.capacity(),
            // One survivor space is always empty, so it does not count.
            max: self.old_capacity.max() + self.eden.range().len() + from.range().len(),
        }
    }

    fn generations(&self) -> Option<Generations> {
        let [eden, first, second] = self.young_spaces().map(|space| Usage {
            used: space.used().len(),
            committed: space.capacity(),
            max: space.range().len(),
        });
        let (used, capacity) = (self.old.used(), &self.old_capacity);
        let old = Usage { used, committed: capacity.get().max(used), max: capacity.max() };
        Some(Generations { eden, survivors: [first, second], old })
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        [&self.old.space].into_iter().chain(self.young_spaces()).map(Space::used).collect()
    }

    fn barrier(&self) -> Barrier {
        Barrier::Cards
    }
}
