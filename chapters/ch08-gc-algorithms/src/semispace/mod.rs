//! The semi-space collector. Objects are allocated in one space until it is full; then the living
//! are copied to another, and the first is empty. The dead are never even looked at.
//!
//! The price is a second space. We pay it mostly in addresses, which are free: each space reserves
//! all of `-Xmx`, but uses only a few times what survived the last collection.

mod cheney;
mod space;

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use ch03_runtime::Thread;
use ch03_runtime::heap::{self, Cause, Sizes, Usage};
use ch03_runtime::seam::Collector;
use ch03_runtime::thread::World;
use cheney::Cheney;
use space::Space;

use crate::event::Collected;
use crate::stress::Stress;
use crate::trace::trace;
use crate::{DISABLE_EXPLICIT_GC, SoftPolicy, VERIFY_AFTER_GC, VERIFY_BEFORE_GC, verify};

/// The capacity of a heap in which nothing has survived, unless `-Xms` asks for more.
const BASE_CAPACITY: usize = 8 << 20;
/// The bytes of capacity for each byte that survives. Copying one byte buys two of allocation.
const GROWTH: usize = 3;
/// Up to this capacity the idle space keeps its pages, because it will want them again so soon.
const SMALL_HEAP: usize = 24 << 20;
/// Under stress we go round up to this many spaces. With two, every second collection would bring
/// an object back to where a stale pointer expects it.
const STRESS_SPACES: usize = 61;

/// A collector that copies.
pub struct SemiSpace {
    spaces: Vec<Space>,
    sizes: Sizes,
    /// The number of collections so far, which also says whose turn it is among the spaces.
    collections: AtomicUsize,
    /// The bytes that survived the last of them.
    survived: AtomicUsize,
    stress: Option<Stress>,
}

impl SemiSpace {
    /// Reserves the heap. Two spaces must fit in [`heap::RANGE`], which limits each to 15 GiB.
    pub fn new(mut sizes: Sizes) -> io::Result<SemiSpace> {
        if sizes.max <= heap::RANGE.len() {
            sizes.max = sizes.max.clamp(1 << 20, heap::RANGE.len() / 2);
        }
        let stress = Stress::from_flags();
        let most = if stress.is_some() { STRESS_SPACES } else { 2 };
        let count = (heap::RANGE.len() / sizes.max).clamp(2, most);
        let starts = heap::reserve(count * sizes.max)?.step_by(sizes.max);
        let spaces = starts.map(|start| Space::new(start..start + sizes.max)).collect();
        let heap = SemiSpace { spaces, sizes, collections: 0.into(), survived: 0.into(), stress };
        // SAFETY: there are no threads and no objects yet.
        unsafe { heap.space().reset(heap.space().used().start, heap.capacity_for(0)) };
        Ok(heap)
    }

    /// The space that the objects are in.
    fn space(&self) -> &Space {
        &self.spaces[self.collections.load(Relaxed) % self.spaces.len()]
    }

    fn capacity_for(&self, live: usize) -> usize {
        let wanted = (BASE_CAPACITY + live * GROWTH).next_multiple_of(1 << 20);
        wanted.max(self.sizes.initial.unwrap_or(0)).min(self.sizes.max)
    }

    fn usual_policy(&self) -> SoftPolicy {
        SoftPolicy::ClearIdle { room: self.sizes.max - self.survived.load(Relaxed) }
    }

    /// Collects, and tries to leave room for `needed` more bytes.
    fn collect_now(&self, world: &World<'_>, cause: Cause, policy: SoftPolicy, needed: usize) {
        let (started, before) = (Instant::now(), self.usage());
        let number = self.collections.load(Relaxed) as u64;
        world.retire_tlabs();
        if VERIFY_BEFORE_GC.get() {
            verify::insist(world, &[self.space().used()], format_args!("before GC({number})"));
        }
        self.flip(world, policy, needed);
        if VERIFY_AFTER_GC.get() {
            verify::insist(world, &[self.space().used()], format_args!("after GC({number})"));
        }
        let (after, pause) = (self.usage(), started.elapsed());
        world.current().vm.emit(|| Collected { number, cause, before, after, pause });
    }

    /// Copies the living to the next space, and empties the one that they came from.
    fn flip(&self, world: &World<'_>, policy: SoftPolicy, needed: usize) {
        let from = self.space();
        self.collections.fetch_add(1, Relaxed);
        let to = self.space();
        // SAFETY: the world is stopped, `to` is empty and as large as `from`, and after the trace
        // no slot leads into `from`.
        unsafe {
            if self.stress.is_some() {
                to.forbid(false);
            }
            let mut cheney = Cheney::new(from.used(), to.used().start);
            trace(world, &mut cheney, policy);

            let live = cheney.top() - to.used().start;
            let capacity = self.capacity_for(live + needed);
            self.survived.store(live, Relaxed);
            to.reset(cheney.top(), capacity);
            let keep_pages = capacity <= SMALL_HEAP && self.stress.is_none();
            from.reset(from.used().start, if keep_pages { capacity } else { 0 });
            if self.stress.is_some() {
                from.forbid(true);
            }
        }
    }
}

// SAFETY: a space hands out each byte once, zeroed, and is emptied only after a trace has moved
// every living object out of it and updated every slot.
unsafe impl Collector for SemiSpace {
    fn name(&self) -> &'static str {
        "SemiSpace"
    }

    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        let attempt = || self.space().allocate(least, wanted);
        attempt().or_else(|| {
            t.stop_the_world(|world| {
                let after_collecting = |policy| {
                    self.collect_now(world, Cause::AllocationFailure, policy, least);
                    attempt()
                };
                // Another thread may have collected while this one waited for its turn.
                attempt()
                    .or_else(|| after_collecting(self.usual_policy()))
                    .or_else(|| after_collecting(SoftPolicy::ClearAll))
            })
        })
    }

    fn collect(&self, t: &mut Thread, cause: Cause) {
        let wanted = match cause {
            Cause::AllocationFailure => true,
            Cause::Requested => !DISABLE_EXPLICIT_GC.get(),
            Cause::Stress => self.stress.as_ref().is_some_and(Stress::is_due),
        };
        if wanted {
            t.stop_the_world(|world| self.collect_now(world, cause, self.usual_policy(), 0));
        }
    }

    fn usage(&self) -> Usage {
        let space = self.space();
        Usage { used: space.used().len(), committed: space.capacity(), max: self.sizes.max }
    }

    fn wants_stress(&self) -> bool {
        self.stress.is_some()
    }
}
