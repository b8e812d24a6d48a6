//! A generational collector of your own, which will end up running javac.
//!
//! ```text
//! | nursery | old half | old half |
//! ```
//!
//! Objects are born in the nursery. Whatever survives one collection is old, and lives in one of
//! the two halves. A full collection copies everything that is alive to the other half.
//!
//! - Read:  book/src/projects/own-collector.md
//! - Tests: tests/50_own_collector.rs
//! - Run:   cargo learn own_collector
//! - Stuck: cargo learn hint own_collector

use std::collections::HashSet;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, mem, ptr};

use ch03_runtime::heap::{self, Barrier, MarkWord, Usage};
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::plan::{Occasion, Plan};
use ch08_gc_algorithms::trace;
use parking_lot::Mutex;

/// The collector.
pub struct Heap {
    // Your fields go here.
}

impl Heap {
    /// Reserves a nursery and two halves of these sizes, which are whole numbers of pages.
    pub fn new(nursery: usize, half: usize) -> io::Result<Heap> {
        todo!("stage 1: reserve {nursery} + 2 * {half} bytes")
    }

    /// Copies all that is alive to the other half. The world is stopped.
    fn collect_both(&self, occasion: &Occasion<'_>) {
        todo!("stage 2: collect, because of {:?}", occasion.cause)
    }

    /// Whether the next collection should be of the nursery alone.
    fn prefers_young(&self) -> bool {
        false
    }

    /// Promotes all that is alive in the nursery. The world is stopped.
    fn collect_young(&self, occasion: &Occasion<'_>) {
        todo!("stage 3: collect the nursery, because of {:?}", occasion.cause)
    }
}

// SAFETY: a byte is handed out again only after every living object has been copied away from it.
unsafe impl Plan for Heap {
    fn name(&self) -> &'static str {
        "Yours"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        todo!("stage 1: find from {least} to {wanted} bytes")
    }

    fn usage(&self) -> Usage {
        todo!("stage 1")
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        todo!("stage 1")
    }

    // `pause` takes back the threads' buffers, runs the verifier and writes the log.
    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |_| self.collect_both(occasion));
    }

    fn collect_some(&'static self, occasion: &Occasion<'_>) -> bool {
        let pause = || occasion.pause(self, "Young", |_| self.collect_young(occasion));
        self.prefers_young().then(pause).is_some()
    }
}

#[path = "tests/50_own_collector.rs"]
mod tests;
