//! Playing the collector's part, for the step programs, the tests and the exercises.

use ch03_runtime::{Ref, Thread};

// ANCHOR: sweep
/// Stops the world and sweeps the VM's table, taking `is_alive`'s word for which strings are
/// still in use. It returns the number of slots that were visited.
pub fn sweep(t: &mut Thread, mut is_alive: impl FnMut(Ref<'_>) -> bool) -> usize {
    t.stop_the_world(|world| {
        let (t, mut visited) = (world.current(), 0);
        t.vm.strings.sweep(world, &mut |slot| {
            visited += 1;
            if slot.get(t).is_some_and(|string| !is_alive(string)) {
                // SAFETY: null suits every slot.
                unsafe { slot.store(None) };
            }
        });
        visited
    })
}
// ANCHOR_END: sweep
