//! `-XX:+GCALot`. A pointer that is wrongly kept across a safepoint does harm only if a collection
//! happens just there, which may be once a month. This makes it happen every time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{GC_A_LOT, GC_A_LOT_INTERVAL};

/// Counts the chances to collect.
pub(crate) struct Stress {
    interval: usize,
    chances: AtomicUsize,
}

impl Stress {
    /// The stress that the flags ask for, if any.
    pub(crate) fn from_flags() -> Option<Stress> {
        let interval = GC_A_LOT_INTERVAL.get().max(1);
        GC_A_LOT.get().then(|| Stress { interval, chances: AtomicUsize::new(1) })
    }

    /// Counts one chance, and says whether to take it.
    pub(crate) fn is_due(&self) -> bool {
        self.chances.fetch_add(1, Relaxed).is_multiple_of(self.interval)
    }
}
