//! # Swiss cheese (measure, about 15 minutes)
//!
//! How empty can a heap be, and still be full? Write `spoil`, which allocates arrays in a heap of 16 MB
//! and deletes some of them. Afterwards, less than one part in two hundred of the heap may be alive, and
//! yet the mark-sweep collector must be unable to find room for one megabyte.
//!
//! The same code is run under mark-compact, which must shrug it off.
//!
//! - Read:  book/src/ch08/mark-sweep.md
//! - Tests: tests/03_swiss_cheese.rs
//! - Run:   cargo learn swiss_cheese
//! - Stuck: cargo learn hint swiss_cheese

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
    todo!("spoil a heap that has {} bytes in use", t.vm.collector.usage().used)
}

#[path = "tests/03_swiss_cheese.rs"]
mod tests;
