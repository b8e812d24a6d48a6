//! Cheney's algorithm: copying that needs no stack, because the copies are their own queue.
//!
//! ```text
//! to-space:  | black objects | grey objects | free
//!                            ^ scan         ^ top
//! ```

use std::ops::Range;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::Oop;
use ch03_runtime::heap::MarkWord;

use crate::trace::Tracer;

/// Moves each object that it is asked to keep.
pub(super) struct Cheney {
    from: Range<usize>,
    scan: usize,
    top: usize,
}

impl Cheney {
    /// Prepares to copy the objects in `from` to the memory that starts at `to`.
    ///
    /// # Safety
    /// The world must be stopped, every object in `from`, and as many unused bytes at `to`.
    pub(super) unsafe fn new(from: Range<usize>, to: usize) -> Cheney {
        Cheney { from, scan: to, top: to }
    }

    /// Where the copies end.
    pub(super) fn top(&self) -> usize {
        self.top
    }
}

// SAFETY: a copy is complete before anybody hears of it, and it is never moved or overwritten.
unsafe impl Tracer for Cheney {
    #[inline(always)]
    // ANCHOR: keep
    unsafe fn keep(&mut self, object: Oop) -> Oop {
        // SAFETY: the caller promises an object, and no object is copied twice, so there is room.
        unsafe {
            if let Some(copy) = self.survivor(object) {
                return copy;
            }
            let (copy, size) = (Oop::at(self.top).unwrap_unchecked(), object.size());
            ptr::copy_nonoverlapping(object.address() as *const u8, self.top as *mut u8, size);
            self.top += size;
            object.mark().store(MarkWord::forwarding_to(copy).0, Relaxed);
            copy
        }
    }
    // ANCHOR_END: keep

    #[inline(always)]
    unsafe fn survivor(&self, object: Oop) -> Option<Oop> {
        if !self.from.contains(&object.address()) {
            return Some(object);
        }
        // SAFETY: the caller promises an object.
        MarkWord(unsafe { object.mark() }.load(Relaxed)).forwarded()
    }

    #[inline(always)]
    // ANCHOR: next_grey
    fn next_grey(&mut self) -> Option<Oop> {
        let object = Oop::at(self.scan).filter(|_| self.scan < self.top)?;
        // SAFETY: the copies lie end to end from `scan` to `top`.
        self.scan += unsafe { object.size() };
        Some(object)
    }
    // ANCHOR_END: next_grey
}
