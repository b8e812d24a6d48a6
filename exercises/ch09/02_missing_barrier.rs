//! # The missing barrier (bug, about 10 minutes)
//!
//! Somebody has made `take` a little quicker, and left a comment to say why that is safe. It has run for
//! years under Serial, Parallel and CMS. Under G1, a job that is in use is now and then freed. Work out
//! what the comment overlooks before you change the line.
//!
//! - Read:  book/src/ch09/marking.md
//! - Tests: tests/02_missing_barrier.rs
//! - Run:   cargo learn missing_barrier
//! - Stuck: cargo learn hint missing_barrier

use ch03_runtime::Slot;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch09_collectors::lab::aaload;

/// Returns an element of an `Object[]`, and leaves null in its place.
pub fn take(array: Ref<'_>, index: usize) -> Handle {
    let taken = aaload(array, index);
    // Null is not a young object, so there is no need to dirty a card.
    // SAFETY: `aaload` has checked the index, and null suits every slot.
    unsafe { array.oop().part::<Slot>(ARRAY_HEADER_SIZE + 4 * index).store(None) };
    taken
}

#[path = "tests/02_missing_barrier.rs"]
mod tests;
