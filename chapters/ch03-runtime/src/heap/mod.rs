//! The heap: one range of addresses that holds every object.
//!
//! It ends at 32 GiB and objects are aligned to eight bytes, so an address divided by eight fits
//! in 32 bits. That quotient is all that a reference is.

mod access;
mod allocate;
mod array;
mod barrier;
mod mark;
mod never_collect;
mod object;
mod tlab;

use std::io;
use std::ops::Range;

pub use access::{Primitive, Ref, Shared};
pub use barrier::{Barrier, CARD_SIZE, CARD_TABLE, cards, dirty_card, dirty_cards};
pub use mark::{LockState, MarkWord};
pub use never_collect::NeverCollect;
pub use object::{ARRAY_HEADER_SIZE, CLASS_OFFSET, LENGTH_OFFSET, Oop, Slot};
pub use tlab::{Tlab, leave_gap};

use crate::thread::Parker;
use crate::{flag, metaspace, os};

/// The addresses that a collector may use.
pub const RANGE: Range<usize> = metaspace::RANGE.end..32 << 30;

/// Reserves the first `bytes` of [`RANGE`] for the one collector, and returns them.
pub fn reserve(bytes: usize) -> io::Result<Range<usize>> {
    if bytes > RANGE.len() {
        return Err(io::Error::other("four-byte references reach only 30 GiB of heap"));
    }
    let range = RANGE.start..RANGE.start + bytes;
    os::reserve(range.clone()).map(|()| range)
}

/// What `-Xms` and `-Xmx` ask for, or their defaults.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// The bytes to start with, if the user has said.
    pub initial: Option<usize>,
    /// The most bytes that objects may take.
    pub max: usize,
}

impl Sizes {
    /// Reads the flags.
    pub fn from_flags() -> Sizes {
        let round = |bytes: usize| bytes.min(1 << 60).next_multiple_of(1 << 20);
        let initial = flag::INITIAL_HEAP_SIZE.chosen().filter(|&size| size > 0).map(round);
        let share =
            || (os::physical_memory() as f64 * flag::MAX_RAM_PERCENTAGE.get() / 100.0) as usize;
        let default = || share().max(2 << 20).min(RANGE.len() / 2).max(initial.unwrap_or(0));
        Sizes { initial, max: round(flag::MAX_HEAP_SIZE.chosen().unwrap_or_else(default)) }
    }
}

/// How full the heap is, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Taken by objects, dead or alive.
    pub used: usize,
    /// Usable without growing: `Runtime.totalMemory`.
    pub committed: usize,
    /// The limit: `Runtime.maxMemory`.
    pub max: usize,
}

/// How full each part of a generational heap is.
#[derive(Clone, Copy, Debug)]
pub struct Generations {
    /// Where objects are born.
    pub eden: Usage,
    /// Where they go when they survive. Between collections, one of the two is empty.
    pub survivors: [Usage; 2],
    /// Where they end up.
    pub old: Usage,
}

/// Why somebody wants a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An object did not fit.
    AllocationFailure,
    /// The program called `System.gc`.
    Requested,
    /// A tool wants to see what is alive.
    Inspection,
    /// The collector is being tested.
    Stress,
    /// Metaspace has grown a good deal, so there may be classes to unload.
    MetaspaceGrew,
    /// Metaspace is full.
    MetaspaceFull,
}

/// The `java.lang.ref.Reference`s that a collector has cleared, on their way to the library's
/// Reference Handler thread.
#[derive(Default)]
pub struct PendingReferences {
    /// The first of a list that is linked through the `discovered` field.
    pub head: Slot,
    /// Unparked when the list has grown.
    pub signal: Parker,
}
