//! # The lost card (bug, about 15 minutes)
//!
//! Somebody has written a fast native for reversing an array of objects. It passes its tests under all
//! three of the simple collectors, and under Serial too, if the array is short or new. With a long array
//! that has been around for a while, an element sometimes turns into a different object.
//!
//! The author says that it cannot be the collector's business, since the array refers to exactly the same
//! objects afterwards as before. Find the flaw in that, and fix `reverse`.
//!
//! - Read:  book/src/ch08/cards.md
//! - Tests: tests/04_lost_card.rs
//! - Run:   cargo learn lost_card
//! - Stuck: cargo learn hint lost_card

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
            let [low, high] = [low, high].map(|it| array.oop().part::<ch03_runtime::Slot>(it));
            let (first, last) = (low.load(), high.load());
            low.store(last);
            high.store(first);
        }
    }
}

#[path = "tests/04_lost_card.rs"]
mod tests;
