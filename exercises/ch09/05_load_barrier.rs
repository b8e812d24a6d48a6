//! # A load barrier (stretch, about 30 minutes)
//!
//! Write the barrier that lets a collector move objects while the program runs. A reference of the good
//! colour, or null, is used as it is. For any other, find where the object is now, moving it yourself if
//! it has to move and nobody has done so. Then mend the field, so that the next load takes the quick
//! path. Other threads may be moving the same object, and storing into the same field.
//!
//! - Read:  book/src/ch09/zgc.md
//! - Tests: tests/05_load_barrier.rs
//! - Run:   cargo learn load_barrier
//! - Stuck: cargo learn hint load_barrier

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// The bit of a reference that holds its colour. The rest is an address, and 0 is null.
pub const COLOUR: u64 = 1 << 63;

/// What the barrier needs of a heap in which some objects are being moved.
pub trait Heap {
    /// The colour, `COLOUR` or 0, of a reference that is known to be up to date.
    fn good_colour(&self) -> u64;
    /// If the object at this address has to move, the word for its new address, which starts as 0.
    fn forwarding(&self, address: u64) -> Option<&AtomicU64>;
    /// Makes a copy of an object, and returns its address. Other threads run meanwhile.
    fn copy(&self, address: u64) -> u64;
}

/// Loads a reference from a field, and returns the address at which the program may use the object.
pub fn load(heap: &impl Heap, field: &AtomicU64) -> u64 {
    let reference = field.load(SeqCst);
    todo!("check {reference:#x} against {:#x} in {COLOUR:#x}", heap.good_colour())
}

#[path = "tests/05_load_barrier.rs"]
mod tests;
