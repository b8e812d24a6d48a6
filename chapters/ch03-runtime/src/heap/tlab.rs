//! Thread-local allocation: `new` without a lock.
//!
//! Each thread carves objects from its own run of the heap. Refilling is the collector's job.
//!
//! Invariant: the bytes from `top` to `end` are zero, and only this buffer owns them.

use std::cell::Cell;
use std::ops::Range;

use super::MarkWord;
use super::object::{CLASS_OFFSET, LENGTH_OFFSET, array_size};
use crate::class::Shape;
use crate::{ClassRef, Oop};

/// Labels bytes that will stay unused, so that a collector can step from object to object.
///
/// # Safety
/// The range must be an aligned part of the heap that the caller owns.
pub unsafe fn leave_gap(range: Range<usize>) {
    if !range.is_empty() {
        // SAFETY: the caller's promise.
        unsafe { (range.start as *mut u64).write(MarkWord::for_gap(range.len()).0) };
    }
}

/// One thread's allocation buffer.
#[derive(Default)]
pub struct Tlab {
    pub(crate) top: Cell<usize>,
    pub(crate) end: Cell<usize>,
}

impl Tlab {
    /// Takes over a run of the heap, and abandons what was left of the last.
    ///
    /// # Safety
    /// `run` must be aligned, zeroed, and used by nobody else.
    pub(crate) unsafe fn refill(&self, run: Range<usize>) {
        self.retire();
        self.top.set(run.start);
        self.end.set(run.end);
    }

    /// Empties the buffer, and returns the part that was not used.
    pub(crate) fn retire(&self) -> Range<usize> {
        let rest = self.top.take()..self.end.take();
        // SAFETY: the bytes were this buffer's alone.
        unsafe { leave_gap(rest.clone()) };
        rest
    }

    /// The bytes that are left.
    pub fn left(&self) -> usize {
        self.end.get() - self.top.get()
    }

    // ANCHOR: carve
    /// Carves off `size` bytes and writes a header, or returns `None` if it is time to refill.
    #[inline(always)]
    pub(crate) fn carve(&self, class: ClassRef, size: usize) -> Option<Oop> {
        let address = self.top.get();
        if address + size > self.end.get() {
            return None;
        }
        self.top.set(address + size);
        // SAFETY: the bytes are ours, and no object is smaller than its header.
        unsafe { ((address + CLASS_OFFSET) as *mut ClassRef).write(class) };
        Oop::at(address)
    }
    // ANCHOR_END: carve

    /// Allocates an instance whose fields are all zero, if it fits.
    ///
    /// # Safety
    /// `class` must have the shape [`Shape::Instance`].
    #[inline(always)]
    pub unsafe fn instance(&self, class: ClassRef) -> Option<Oop> {
        self.carve(class, class.instance_size as usize)
    }

    /// Allocates an array whose elements are all zero, if `class` is an array's and it fits.
    #[inline(always)]
    pub fn array(&self, class: ClassRef, length: u32) -> Option<Oop> {
        let Shape::Array(element) = class.shape else { return None };
        let array = self.carve(class, array_size(element, length as usize))?;
        // SAFETY: nobody else has seen the array yet.
        unsafe { ((array.address() + LENGTH_OFFSET) as *mut u32).write(length) };
        Some(array)
    }
}
