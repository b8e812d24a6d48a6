//! # Rations (stretch, about 30 minutes)
//!
//! In Java, one runaway thread can fill the heap, and the `OutOfMemoryError` strikes whichever thread
//! allocates next. Give our VM something that HotSpot lacks: a heap in which each thread has a ration,
//! and only a thread that has used up its own is refused.
//!
//! Write `allocate`. The VM will start on your collector, and its first objects will be yours. Keep the
//! trait's promise that every run is aligned to eight bytes.
//!
//! - Read:  book/src/ch03/seams.md
//! - Tests: tests/06_rations.rs
//! - Run:   cargo learn rations
//! - Stuck: cargo learn hint rations

use std::ops::Range;

use ch03_runtime::Thread;
use ch03_runtime::heap::{Cause, NeverCollect, Usage};
use ch03_runtime::seam::Collector;

/// A heap that never collects, and gives no thread more than `ration` bytes in all.
pub struct Rationed {
    /// Where the memory comes from.
    pub heap: NeverCollect,
    /// What each thread may have.
    pub ration: usize,
}

// SAFETY: it hands out only what `NeverCollect` does, in runs that are a multiple of eight long.
unsafe impl Collector for Rationed {
    fn name(&self) -> &'static str {
        "Rationed"
    }

    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        todo!("give thread {} {least} to {wanted} of its {} bytes", t.id(), self.ration)
    }

    fn collect(&self, _: &mut Thread, _: Cause) {}

    fn usage(&self) -> Usage {
        self.heap.usage()
    }
}

#[path = "tests/06_rations.rs"]
mod tests;
