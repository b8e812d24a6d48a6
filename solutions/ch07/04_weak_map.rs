//! Solution: chapter 3's map under a lock, taught to forget.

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
        // SOLUTION
        let string = candidate.to_object(t)?;
        let (string, mut map) = (t.object(string), self.0.lock());
        let key = Text::of(string).into_owned();
        // SAFETY: it goes straight into the map.
        let slot = map.entry(key).or_insert_with(|| unsafe { slot_holding(string) });
        Ok(slot.get(t).expect("`sweep` leaves no empty slot").keep_alive().handle())
        // STARTER
        // todo!("intern {candidate:?} for thread {}", t.id())
        // END
    }

    fn sweep(&self, world: &World<'_>, visit: &mut dyn FnMut(&Slot)) {
        // SOLUTION
        self.0.lock().retain(|_, slot| {
            visit(slot);
            slot.get(world.current()).is_some()
        });
        // STARTER
        // let _ = (world, visit);
        // todo!("show each slot to `visit`, and drop the entries that it clears")
        // END
    }
}

#[path = "../../exercises/ch07/tests/04_weak_map.rs"]
mod tests;
