//! The card table: how to find what the old objects refer to, without looking at them all.
//!
//! Each store of a reference dirties the *card* of the 512 bytes that it is in. A collection of
//! the young objects takes the slots on the dirty cards as extra roots.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::class::Shape;
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, CARD_SIZE, cards};
use ch03_runtime::prelude::BasicType;
use ch03_runtime::{Oop, Slot};

use crate::bitmap::Bitmap;

/// The longest run of dirty cards that goes to one thread.
const LONGEST_RUN: usize = 128 * CARD_SIZE;

/// Cleans the cards of a range that begins on a card, and adds the runs that were dirty to `runs`.
/// The world must be stopped.
pub fn take_dirty(range: Range<usize>, runs: &mut Vec<Range<usize>>) {
    let groups = cards(range.clone()).chunks(64).zip(range.step_by(64 * CARD_SIZE));
    for (group, start) in groups {
        // Nearly all are clean, and plain bytes can be tested many at a time.
        // SAFETY: no other thread is writing cards.
        let bytes = unsafe { std::slice::from_raw_parts(group.as_ptr().cast::<u8>(), group.len()) };
        if bytes.iter().fold(0, |any, card| any | card) == 0 {
            continue;
        }
        for (card, address) in group.iter().zip((start..).step_by(CARD_SIZE)) {
            match runs.last_mut() {
                _ if card.load(Relaxed) == 0 => continue,
                Some(run) if run.end == address && run.len() < LONGEST_RUN => run.end += CARD_SIZE,
                _ => runs.push(address..address + CARD_SIZE),
            }
            card.store(0, Relaxed);
        }
    }
}

/// Finds the slots on runs of cards, which are to come in ascending order.
pub struct CardScanner<'a> {
    objects: &'a Bitmap,
    /// The end of the last run, and the last object that began before it.
    searched: usize,
    last: Option<Oop>,
}

impl<'a> CardScanner<'a> {
    /// Scans the objects that are in this set.
    pub fn new(objects: &'a Bitmap) -> Self {
        CardScanner { objects, searched: ch03_runtime::heap::RANGE.start, last: None }
    }

    /// Visits the slots in a run, each with the object that it is part of.
    ///
    /// # Safety
    /// The set must hold only whole objects.
    #[inline]
    // ANCHOR: scan
    pub unsafe fn scan(&mut self, run: Range<usize>, mut visit: impl FnMut(Oop, &Slot)) {
        // The first slots may belong to an object that begins on an earlier card.
        let straddler = self.objects.last_within(self.searched..run.start).or(self.last);
        for object in straddler.into_iter().chain(self.objects.within(run.clone())) {
            // SAFETY: the caller's promise.
            unsafe { slots_within(object, &run, |slot| visit(object, slot)) };
            self.last = Some(object);
        }
        self.searched = run.end;
    }
    // ANCHOR_END: scan
}

/// Visits the slots of a whole object that lie in a range.
#[inline(always)]
unsafe fn slots_within(object: Oop, range: &Range<usize>, mut visit: impl FnMut(&Slot)) {
    // SAFETY: the caller's promise, and the addresses are kept within the array.
    unsafe {
        if object.class().shape == Shape::Array(BasicType::Reference) {
            let first = object.address() + ARRAY_HEADER_SIZE;
            let end = first + object.length() as usize * size_of::<Slot>();
            let addresses = (first.max(range.start)..end.min(range.end)).step_by(size_of::<Slot>());
            return addresses.for_each(|address| visit(object.part(address - object.address())));
        }
        object.for_each_slot(|slot| {
            if range.contains(&std::ptr::from_ref(slot).addr()) {
                visit(slot);
            }
        });
    }
}
