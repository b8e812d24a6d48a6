//! Barriers: the little that a collector asks of the program whenever it stores a reference.
//! Chapter 8 has the first collector to need one.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::{Oop, Ref, Slot, metaspace};

/// What must happen when a reference is stored into an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Barrier {
    /// Nothing.
    None,
    /// The slot's [`card`] is made dirty.
    Cards,
    /// [`Collector::before_store`](crate::seam::Collector::before_store) is called.
    Call,
}

/// The bytes of heap that one card stands for.
pub const CARD_SIZE: usize = 512;
/// Where the cards lie. At a fixed address, finding one takes a single shift.
pub const CARD_TABLE: Range<usize> =
    metaspace::RANGE.start - super::RANGE.end / CARD_SIZE..metaspace::RANGE.start;

// ANCHOR: dirty
/// The cards that stand for some of the heap: a byte each, which is not zero if it is *dirty*.
#[inline(always)]
pub fn cards(range: Range<usize>) -> &'static [AtomicU8] {
    assert!(range.start <= range.end && range.end <= super::RANGE.end);
    let (first, end) = (range.start / CARD_SIZE, range.end.div_ceil(CARD_SIZE));
    // SAFETY: the table is reserved with Metaspace, for good, and covers the whole heap.
    unsafe { std::slice::from_raw_parts((CARD_TABLE.start + first) as *const _, end - first) }
}

/// Dirties the card of a slot, if the slot is in the heap.
#[inline(always)]
pub fn dirty_card(slot: &Slot) {
    let address = std::ptr::from_ref(slot).addr();
    if address < super::RANGE.end {
        cards(address..address + 1)[0].store(1, Relaxed);
    }
}
// ANCHOR_END: dirty

/// Dirties the cards of some of the heap.
pub fn dirty_cards(range: Range<usize>) {
    cards(range).iter().for_each(|card| card.store(1, Relaxed));
}

impl Ref<'_> {
    /// Runs the write barrier for a slot of this object.
    #[inline(always)]
    pub(super) fn before_store(self, slot: &Slot, value: Option<Oop>) {
        match self.thread().barrier() {
            Barrier::None => {}
            Barrier::Cards => dirty_card(slot),
            Barrier::Call => self.call_barrier(slot, value),
        }
    }

    #[cold]
    #[inline(never)]
    fn call_barrier(self, slot: &Slot, value: Option<Oop>) {
        self.thread().vm.collector.before_store(self.thread(), self.oop(), slot, value);
    }

    /// Tells a collector that is marking while the program runs that this object, which was found
    /// through a weak slot, is in use again.
    #[inline(always)]
    pub fn keep_alive(self) -> Self {
        if self.thread().barrier() == Barrier::Call {
            self.thread().vm.collector.keep_alive(self.oop());
        }
        self
    }
}
