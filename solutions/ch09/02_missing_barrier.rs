//! Solution: taking an element out of an array while a collector may be marking.

// SOLUTION
// STARTER
// use ch03_runtime::Slot;
// use ch03_runtime::heap::ARRAY_HEADER_SIZE;
// END
use ch03_runtime::prelude::*;
use ch09_collectors::lab::aaload;

/// Returns an element of an `Object[]`, and leaves null in its place.
pub fn take(array: Ref<'_>, index: usize) -> Handle {
    let taken = aaload(array, index);
    // SOLUTION
    array.set_element(index, Handle::NULL);
    // STARTER
    // // Null is not a young object, so there is no need to dirty a card.
    // // SAFETY: `aaload` has checked the index, and null suits every slot.
    // unsafe { array.oop().part::<Slot>(ARRAY_HEADER_SIZE + 4 * index).store(None) };
    // END
    taken
}

#[path = "../../exercises/ch09/tests/02_missing_barrier.rs"]
mod tests;
