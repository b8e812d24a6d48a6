//! Solution: ruining a heap with as little live data as possible.

use ch03_runtime::prelude::*;

/// The size of the heap.
pub const HEAP: usize = 16 << 20;
/// The size of the array that must not fit.
pub const LARGE: usize = 1 << 20;

/// Allocates a `byte[]`. It is alive until its handle is given to [`Thread::delete`].
pub fn bytes(t: &mut Thread, length: usize) -> Result<Handle> {
    t.new_array(t.vm.primitive(BasicType::Byte), length as i32)
}

/// Leaves the heap nearly empty, but with no room for a [`LARGE`] array unless something moves.
pub fn spoil(t: &mut Thread) -> Result<()> {
    // SOLUTION
    let mut all = Vec::new();
    while t.vm.collector.usage().used < HEAP - LARGE / 2 {
        all.push(bytes(t, 1000)?);
    }
    for run in all.chunks(LARGE / 2 / 1000) {
        run[1..].iter().for_each(|&array| t.delete(array));
    }
    Ok(())
    // STARTER
    // todo!("spoil a heap that has {} bytes in use", t.vm.collector.usage().used)
    // END
}

#[path = "../../exercises/ch08/tests/03_swiss_cheese.rs"]
mod tests;
