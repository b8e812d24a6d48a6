//! The full collection: both generations are marked, and compacted into the old one.

use std::ops::Range;

use ch03_runtime::Oop;
use ch03_runtime::heap::dirty_cards;

use super::Generational;
use crate::bitmap::Bitmap;
use crate::cards;
use crate::compact::Placement;
use crate::plan::{Log, Occasion, Plan};

/// Puts objects in the first space that has room. The old generation comes first.
struct FirstFit<'h> {
    /// What is left of each space.
    rooms: [Range<usize>; 4],
    starts: &'h Bitmap,
}

// SAFETY: the spaces are in the order of their addresses, and objects always fit in their own.
unsafe impl Placement for FirstFit<'_> {
    fn place(&mut self, _: usize, size: usize) -> usize {
        let room = self.rooms.iter_mut().find(|room| room.len() >= size).expect("it fitted before");
        room.start += size;
        room.start - size
    }

    fn arrived(&mut self, object: Oop) {
        if object.address() < self.rooms[0].end {
            self.starts.insert(object, false);
        }
    }
}

impl Generational {
    pub(super) fn compact(&self, occasion: &Occasion<'_>, log: Log) {
        let [eden, first, second] = self.young_spaces();
        let rooms = [&self.old.space, eden, first, second].map(|space| space.range());
        let mut placement = FirstFit { rooms, starts: self.bitmaps.starts() };
        placement.starts.clear();
        let sizes = self.state.lock().sizer.current;
        // Or one large promotion would rule out young collections for good.
        self.state.lock().sizer.promoted.fade();
        // SAFETY: every object is in one of the spaces, and ends up below that space's room.
        unsafe {
            let tools = (self.bitmaps.marks(), &self.full_gang);
            self.compactor.collect((occasion, log), tools, &self.occupied(), &mut placement);
            cards::take_dirty(self.old.space.used(), &mut Vec::new());
            let tops = placement.rooms.map(|room| room.start);
            let live = tops[0] - self.old.space.range().start;
            self.old.reset(tops[0], self.old_capacity.fit(live, occasion.needed));
            // If the old generation is full, Eden is all the room that there is.
            let overflowed = tops[1] > eden.range().start;
            let is_tight =
                overflowed || self.old.used() + occasion.needed > self.old_capacity.max();
            eden.reset(tops[1], if is_tight { eden.range().len() } else { sizes.eden });
            first.reset(tops[2], sizes.survivor);
            second.reset(tops[3], sizes.survivor);
        }
        if self.young_spaces().iter().any(|space| !space.used().is_empty()) {
            dirty_cards(self.old.space.used());
        }
    }
}
