//! Solution: what a humongous array really costs, measured and then predicted.

use ch03_runtime::prelude::*;

/// How many `byte[]`s of this length the heap can hold at once. Afterwards they are all garbage,
/// and no exception is pending.
pub fn measure(t: &mut Thread, length: i32) -> usize {
    let byte = t.vm.primitive(BasicType::Byte);
    // SOLUTION
    t.scope(|t| {
        let count = (0..).take_while(|_| t.new_array(byte, length).is_ok()).count();
        t.catch();
        count
    })
    // STARTER
    // todo!("fill the heap with arrays of {length} {byte}s")
    // END
}

/// How many of them should fit under G1, if they are humongous and nothing else is alive.
pub fn predict(heap: usize, region: usize, length: usize) -> usize {
    // SOLUTION
    heap / region / (length + ch03_runtime::heap::ARRAY_HEADER_SIZE).div_ceil(region)
    // STARTER
    // todo!("share {heap} bytes, in regions of {region}, among arrays of {length}")
    // END
}

#[path = "../../exercises/ch09/tests/07_how_many_fit.rs"]
mod tests;
