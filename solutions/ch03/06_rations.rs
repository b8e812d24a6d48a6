//! Solution: a heap that gives each thread a ration.

use std::ops::Range;
// SOLUTION
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
// END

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

// SOLUTION
/// The bytes that one thread has been given.
#[derive(Default)]
struct Drawn(AtomicUsize);

// END
// SAFETY: it hands out only what `NeverCollect` does, in runs that are a multiple of eight long.
unsafe impl Collector for Rationed {
    fn name(&self) -> &'static str {
        "Rationed"
    }

    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        // SOLUTION
        let drawn = t.extensions.get_or_default::<Drawn>().0.load(Relaxed);
        let left = (self.ration - drawn) / 8 * 8;
        if left < least {
            return None;
        }
        let run = self.heap.allocate(t, least, wanted.min(left))?;
        t.extensions.get_or_default::<Drawn>().0.fetch_add(run.len(), Relaxed);
        Some(run)
        // STARTER
        // todo!("give thread {} {least} to {wanted} of its {} bytes", t.id(), self.ration)
        // END
    }

    fn collect(&self, _: &mut Thread, _: Cause) {}

    fn usage(&self) -> Usage {
        self.heap.usage()
    }
}

#[path = "../../exercises/ch03/tests/06_rations.rs"]
mod tests;
