//! Solution: moving objects while the program runs, as ZGC does.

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
    // SOLUTION
    let address = reference & !COLOUR;
    if address == 0 || reference & COLOUR == heap.good_colour() {
        return address;
    }
    let current = heap.forwarding(address).map_or(address, |word| match word.load(SeqCst) {
        0 => {
            let ours = heap.copy(address);
            word.compare_exchange(0, ours, SeqCst, SeqCst).err().unwrap_or(ours)
        }
        moved => moved,
    });
    // If this fails, the field has been given a newer value, which we must not undo.
    _ = field.compare_exchange(reference, current | heap.good_colour(), SeqCst, SeqCst);
    current
    // STARTER
    // todo!("check {reference:#x} against {:#x} in {COLOUR:#x}", heap.good_colour())
    // END
}

#[path = "../../exercises/ch09/tests/05_load_barrier.rs"]
mod tests;
