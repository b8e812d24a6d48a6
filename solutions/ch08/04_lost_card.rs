//! Solution: reversing an array without hiding the stores from the collector.

// SOLUTION
use std::sync::atomic::Ordering::Relaxed;

// END
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;

/// Reverses an array of objects in place.
pub fn reverse(array: Ref<'_>) {
    let (element, length) = array.as_array().expect("it is an array");
    assert_eq!(element, BasicType::Reference);
    for index in 0..length / 2 {
        let [low, high] = [index, length - 1 - index].map(|it| ARRAY_HEADER_SIZE + 4 * it);
        // SAFETY: both are elements, and what suits one element suits another.
        unsafe {
            // SOLUTION
            let [first, last] = [low, high].map(|offset| array.load_reference(offset, Relaxed));
            array.store_reference(low, last, Relaxed);
            array.store_reference(high, first, Relaxed);
            // STARTER
            // let [low, high] = [low, high].map(|it| array.oop().part::<ch03_runtime::Slot>(it));
            // let (first, last) = (low.load(), high.load());
            // low.store(last);
            // high.store(first);
            // END
        }
    }
}

#[path = "../../exercises/ch08/tests/04_lost_card.rs"]
mod tests;
