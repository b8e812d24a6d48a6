//! # A map that forgets (build, about 25 minutes)
//!
//! Write the simplest string table that is weak: a `HashMap` under one lock. `sweep` must show every
//! slot to the collector exactly once, and keep nothing of an entry that is cleared, not even its key.
//! The last test boots the JDK on your table.
//!
//! - Read:  book/src/ch07/forgetting.md
//! - Tests: tests/04_weak_map.rs
//! - Run:   cargo learn weak_map
//! - Stuck: cargo learn hint weak_map

use std::collections::HashMap;

use ch03_runtime::Slot;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::StringTable;
use ch03_runtime::string::Candidate;
use ch03_runtime::thread::World;
use ch07_strings::Text;
use parking_lot::Mutex;

/// A string table whose keys are copies of the texts, and whose values are weak.
#[derive(Default)]
pub struct WeakMap(Mutex<HashMap<Text<'static>, Slot>>);

/// A slot that holds `string`.
///
/// # Safety
/// The slot must be in the map before the next safepoint, so that `sweep` keeps it current.
unsafe fn slot_holding(string: Ref<'_>) -> Slot {
    let slot = Slot::default();
    // SAFETY: a `Ref` is current, and the caller promises that the slot will stay so.
    unsafe { slot.store(Some(string.oop())) };
    slot
}

impl StringTable for WeakMap {
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle> {
        todo!("intern {candidate:?} for thread {}", t.id())
    }

    fn sweep(&self, world: &World<'_>, visit: &mut dyn FnMut(&Slot)) {
        let _ = (world, visit);
        todo!("show each slot to `visit`, and drop the entries that it clears")
    }
}

#[path = "tests/04_weak_map.rs"]
mod tests;
