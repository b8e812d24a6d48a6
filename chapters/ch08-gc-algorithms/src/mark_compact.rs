//! The mark-compact collector: mark the living, and slide them to the bottom of the heap.
//!
//! It wastes no space and leaves no holes. The price is time: it goes over the living four times.

use std::io;
use std::ops::Range;

use ch03_runtime::heap::{Sizes, Usage};

use crate::bitmap::Bitmap;
use crate::compact::{Compactor, Placement};
use crate::gang::Gang;
use crate::plan::{Occasion, Plan};
use crate::sizing::Capacity;
use crate::space::{self, Space};

/// A collector that keeps the heap in one piece.
pub struct MarkCompact {
    space: Space,
    marks: Bitmap,
    compactor: Compactor,
    capacity: Capacity,
}

impl MarkCompact {
    /// Reserves the heap.
    pub fn new(sizes: Sizes) -> io::Result<MarkCompact> {
        let [space] = space::reserve([sizes.max])?;
        let (end, capacity) = (space.range().end, Capacity::new(sizes.initial, sizes.max));
        // SAFETY: there are no objects yet.
        unsafe { space.clear(capacity.get()) };
        Ok(MarkCompact {
            space,
            marks: Bitmap::new(end)?,
            compactor: Compactor::new(end)?,
            capacity,
        })
    }
}

/// Puts each object straight after the last.
struct EndToEnd {
    top: usize,
}

// SAFETY: `top` advances only by the size of objects that were at or above it.
unsafe impl Placement for EndToEnd {
    fn place(&mut self, _: usize, size: usize) -> usize {
        self.top += size;
        self.top - size
    }
}

// SAFETY: the space hands out each byte once, and is cut back only to where compaction ended.
unsafe impl Plan for MarkCompact {
    fn name(&self) -> &'static str {
        "MarkCompact"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.space.allocate(least, wanted)
    }

    fn collect_all(&self, occasion: &Occasion<'_>) {
        occasion.pause(self, "Full", |log| {
            let bottom = self.space.range().start;
            let (mut placement, tools) = (EndToEnd { top: bottom }, (&self.marks, &Gang::new(1)));
            // SAFETY: every object is in the space, and afterwards they are all below `top`.
            unsafe {
                self.compactor.collect((occasion, log), tools, &self.occupied(), &mut placement);
                let capacity = self.capacity.fit(placement.top - bottom, occasion.needed);
                self.space.reset(placement.top, capacity);
            }
        });
    }

    fn usage(&self) -> Usage {
        Usage {
            used: self.space.used().len(),
            committed: self.space.capacity(),
            max: self.capacity.max(),
        }
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        vec![self.space.used()]
    }
}
