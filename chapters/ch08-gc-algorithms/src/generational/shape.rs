//! How the heap is divided between the generations, at the start and as the program runs.

use std::io;
use std::time::Duration;

use ch03_runtime::heap::Sizes;

use crate::plan::{Average, Overhead};
use crate::sizing::Capacity;
use crate::{MAX_NEW_SIZE, MAX_TENURING_THRESHOLD, NEW_RATIO, NEW_SIZE, refuse};
use crate::{SURVIVOR_RATIO, TARGET_SURVIVOR_RATIO};

/// Every space is a multiple of this.
const GRAIN: usize = 64 << 10;
/// The young generation that a program starts with if it has asked for no size. Much of it stays
/// in the processor's cache.
const FIRST_YOUNG: usize = 5 << 20;

/// What a collector aims for when it sizes the young generation.
#[derive(Clone, Copy, Debug)]
pub struct Goals {
    /// The share of the time that may go in young pauses. Above it, Eden grows.
    pub overhead: f64,
    /// How long one may take. Above it, Eden shrinks.
    pub pause: Option<Duration>,
    /// Whether to disregard `-XX:SurvivorRatio`, and size the survivor spaces by what survives.
    pub adaptive: bool,
}

impl Goals {
    /// Small heaps first: the young generation grows only if collecting it has become a burden.
    pub const FRUGAL: Goals = Goals { overhead: 0.04, pause: None, adaptive: false };
}

/// The sizes of Eden and of one survivor space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Young {
    pub(super) eden: usize,
    pub(super) survivor: usize,
}

impl Young {
    fn of(total: usize) -> Young {
        let survivor = (total / SURVIVOR_RATIO.get().saturating_add(2) / GRAIN).max(1) * GRAIN;
        Young { eden: (total / GRAIN).max(3) * GRAIN - 2 * survivor, survivor }
    }

    pub(super) fn total(self) -> usize {
        self.eden + 2 * self.survivor
    }
}

/// Decides the size of the young generation.
pub(super) struct Sizer {
    pub(super) current: Young,
    pub(super) largest: Young,
    smallest: usize,
    /// The size that it chose last, before the survivor spaces were fitted to their contents.
    total: usize,
    goals: Goals,
    overhead: Overhead,
    pause: Average,
    survived: Average,
    /// The bytes that a young collection promotes.
    pub(super) promoted: Average,
}

/// The most that the flags let the young generation grow to, unless they make no sense.
pub fn largest_young(sizes: Sizes) -> io::Result<usize> {
    if SURVIVOR_RATIO.get() == 0 || MAX_TENURING_THRESHOLD.get() > 16 {
        return refuse("SurvivorRatio must be at least 1, and MaxTenuringThreshold at most 16");
    }
    if TARGET_SURVIVOR_RATIO.get() > 100 {
        return refuse("TargetSurvivorRatio must be a percentage");
    }
    let (least, most) = (NEW_SIZE.chosen(), MAX_NEW_SIZE.chosen());
    let largest = most.or(least).unwrap_or(share(sizes.max));
    if least.is_some_and(|least| least > largest) {
        return refuse("NewSize is larger than MaxNewSize");
    }
    if largest.saturating_add(4 * GRAIN) > sizes.max {
        return refuse("The young generation (-Xmn) leaves no room in the heap (-Xmx) for the old");
    }
    Ok(largest)
}

/// The young generation's usual share of a heap.
fn share(heap: usize) -> usize {
    heap / NEW_RATIO.get().saturating_add(1)
}

/// Reads the flags, and returns the young generation's sizer and the old one's capacity.
pub(super) fn divide(sizes: Sizes, goals: Goals) -> io::Result<(Sizer, Capacity)> {
    let (least, largest) = (NEW_SIZE.chosen(), largest_young(sizes)?);
    let smallest = least.or(sizes.initial.map(share)).unwrap_or(FIRST_YOUNG).min(largest);
    let (current, largest) = (Young::of(smallest), Young::of(largest));
    let old = sizes.initial.map(|heap| heap.saturating_sub(current.total()).max(4 * GRAIN));
    let (overhead, pause, survived, promoted) = Default::default();
    let total = current.total();
    let sizer =
        Sizer { current, largest, smallest, total, goals, overhead, pause, survived, promoted };
    Ok((sizer, Capacity::new(old, sizes.max - largest.total())))
}

impl Sizer {
    /// Learns from a young collection, and chooses the sizes for the next.
    pub(super) fn resize(&mut self, pause: Duration, survived: usize, promoted: usize, old: usize) {
        self.overhead.add(pause);
        self.pause.add(pause.as_secs_f64());
        self.survived.add((survived + promoted) as f64);
        self.promoted.add(promoted as f64);

        // ANCHOR: resize
        let (total, overhead) = (self.total, self.overhead.share.or(0.0));
        let too_slow = self.goals.pause.is_some_and(|goal| self.pause.or(0.0) > goal.as_secs_f64());
        // While a program builds up its data, everything survives and no Eden is large enough.
        let ceiling = if self.goals.adaptive { 2 * old + (64 << 20) } else { old / 2 + (16 << 20) };
        let wanted = match overhead / self.goals.overhead {
            _ if too_slow => total * 3 / 4,
            1.0.. => (total * 3 / 2).min(ceiling).max(total),
            ..0.125 => total * 15 / 16,
            _ => total,
        };
        // ANCHOR_END: resize
        let may_go_lower = too_slow && NEW_SIZE.chosen().is_none();
        let floor = if may_go_lower { 1 << 20 } else { self.smallest.min(total) };
        self.current = Young::of(wanted.max(floor).min(self.largest.total()));
        self.total = self.current.total();
        if self.goals.adaptive {
            let enough = (2.0 * self.survived.or(0.0)) as usize;
            let most = self.largest.survivor.min(self.current.eden);
            self.current.survivor = enough.next_multiple_of(GRAIN).clamp(GRAIN, most.max(GRAIN));
        }
        self.current.eden = self.current.eden.min(self.largest.eden);
    }
}
