//! How large to let a heap grow before collecting it again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The capacity of a heap in which nothing has survived, unless `-Xms` asks for more.
pub const BASE_CAPACITY: usize = 8 << 20;

/// A limit on how full a space may get, which moves with what survives.
///
/// A collection costs about what survives it. So if each leaves as much room as there are
/// survivors, every byte allocated pays the same share, however large the heap is.
pub struct Capacity {
    bytes: AtomicUsize,
    initial: usize,
    max: usize,
}

impl Capacity {
    /// A capacity that is never less than `initial`, nor more than `max`.
    pub fn new(initial: Option<usize>, max: usize) -> Capacity {
        let initial = initial.unwrap_or(BASE_CAPACITY).min(max);
        Capacity { bytes: initial.into(), initial, max }
    }

    /// What it is now.
    pub fn get(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    /// What it can grow to.
    pub fn max(&self) -> usize {
        self.max
    }

    // ANCHOR: fit
    /// Sets it for a space in which `live` bytes have survived, and `needed` more are wanted.
    pub fn fit(&self, live: usize, needed: usize) -> usize {
        let wanted = (2 * live + needed + BASE_CAPACITY / 2).next_multiple_of(1 << 20);
        self.bytes.store(wanted.clamp(self.initial, self.max), Relaxed);
        self.get()
    }
    // ANCHOR_END: fit

    /// Raises it to at least `bytes`.
    pub fn grow_to(&self, bytes: usize) {
        self.bytes.fetch_max(bytes.min(self.max).next_multiple_of(64 << 10), Relaxed);
    }
}
