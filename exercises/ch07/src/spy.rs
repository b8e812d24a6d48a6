//! A collector that never collects, but lets a test act at the worst moment.

use std::ops::Range;

use ch03_runtime::heap::{Barrier, Cause, NeverCollect, Usage};
use ch03_runtime::seam::Collector;
use ch03_runtime::{Oop, Thread, VmBuilder};
use parking_lot::Mutex;

type Interruption = Box<dyn FnOnce(&mut Thread) + Send>;

static INTERRUPTION: Mutex<Option<Interruption>> = Mutex::new(None);
static KEPT_ALIVE: Mutex<Vec<Oop>> = Mutex::new(Vec::new());

/// Gives a VM this collector.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.collector(|sizes| NeverCollect::new(sizes).map(Spy))
}

/// Runs `interruption` inside the next allocation, where a collection or another thread could run.
pub fn during_next_allocation(interruption: impl FnOnce(&mut Thread) + Send + 'static) {
    *INTERRUPTION.lock() = Some(Box::new(interruption));
}

/// The objects that have been given to `keep_alive` since the last call.
pub fn kept_alive() -> Vec<Oop> {
    std::mem::take(&mut KEPT_ALIVE.lock())
}

struct Spy(NeverCollect);

// SAFETY: all its memory comes from `NeverCollect`, and nothing moves.
unsafe impl Collector for Spy {
    fn name(&self) -> &'static str {
        "Spy"
    }

    fn allocate(&self, t: &mut Thread, least: usize, _: usize) -> Option<Range<usize>> {
        let interruption = INTERRUPTION.lock().take();
        if let Some(interruption) = interruption {
            interruption(t);
        }
        // With no room to spare, the next allocation comes here too.
        self.0.allocate(t, least, least)
    }

    fn collect(&self, _: &mut Thread, _: Cause) {}

    fn usage(&self) -> Usage {
        self.0.usage()
    }

    fn barrier(&self) -> Barrier {
        Barrier::Call
    }

    fn keep_alive(&self, object: Oop) {
        KEPT_ALIVE.lock().push(object);
    }
}
