//! An object as raw memory.
//!
//! ```text
//! instance:  | mark word (8) | class (4) | fields ...
//! array:     | mark word (8) | class (4) | length (4) | elements ...
//! ```
//!
//! Only the interpreter's handlers, the collectors and compiled code work at this level. All
//! other code uses a [`Ref`], which is checked.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use ch01_classfile::BasicType;

use crate::class::Shape;
use crate::{ClassRef, Ref, Thread};

/// Where every object keeps the pointer to its class.
pub const CLASS_OFFSET: usize = 8;
/// Where an array keeps its length.
pub const LENGTH_OFFSET: usize = 12;
/// Where an array's elements begin.
pub const ARRAY_HEADER_SIZE: usize = 16;

/// An *ordinary object pointer*, as HotSpot calls it: an address divided by eight.
///
/// An `Oop` is *current* if its object has not moved or died since the `Oop` was read, which is
/// certain only until the next safepoint. Every unsafe method here requires a current one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Oop(NonZeroU32);

impl Oop {
    /// The reference with these bits, or `None` for null.
    #[inline(always)]
    pub fn decode(bits: u32) -> Option<Oop> {
        NonZeroU32::new(bits).map(Oop)
    }

    /// The bits of a reference that may be null.
    #[inline(always)]
    pub fn encode(oop: Option<Oop>) -> u32 {
        oop.map_or(0, |oop| oop.0.get())
    }

    // ANCHOR: address
    /// The reference to the object at `address`.
    #[inline(always)]
    pub fn at(address: usize) -> Option<Oop> {
        Oop::decode((address >> 3) as u32)
    }

    /// The address of the object's first byte.
    #[inline(always)]
    pub fn address(self) -> usize {
        (self.0.get() as usize) << 3
    }
    // ANCHOR_END: address

    /// The part of the object that starts `offset` bytes in.
    ///
    /// # Safety
    /// The object must be current for `'a`, and hold a `T` there. `T` must be atomic.
    #[inline(always)]
    pub unsafe fn part<'a, T>(self, offset: usize) -> &'a T {
        // SAFETY: the caller's promise.
        unsafe { &*((self.address() + offset) as *const T) }
    }

    /// Its mark word.
    ///
    /// # Safety
    /// The object must be current for `'a`.
    #[inline(always)]
    pub unsafe fn mark<'a>(self) -> &'a AtomicU64 {
        // SAFETY: every object starts with one.
        unsafe { self.part(0) }
    }

    /// Its class.
    ///
    /// # Safety
    /// The object must be current.
    #[inline(always)]
    pub unsafe fn class(self) -> ClassRef {
        // SAFETY: the class is written before anybody can see the object, and never changes.
        unsafe { *self.part(CLASS_OFFSET) }
    }

    /// Its length.
    ///
    /// # Safety
    /// The object must be a current array.
    #[inline(always)]
    pub unsafe fn length(self) -> u32 {
        // SAFETY: the length is written before anybody can see the array, and never changes.
        unsafe { *self.part(LENGTH_OFFSET) }
    }

    /// Its size in bytes, which is a multiple of eight.
    ///
    /// # Safety
    /// The object must be current.
    #[inline]
    // ANCHOR: size
    pub unsafe fn size(self) -> usize {
        // SAFETY: the shape says which kind of object this is.
        unsafe {
            let class = self.class();
            match class.shape {
                Shape::Array(element) => array_size(element, self.length() as usize),
                Shape::Mirror(offset) => self.part::<ClassRef>(offset.into()).statics.size() as _,
                Shape::Instance | Shape::Primitive(_) => class.instance_size as usize,
            }
        }
    }
    // ANCHOR_END: size

    /// Visits every place in the object that can hold a reference.
    ///
    /// # Safety
    /// The object must be current.
    #[inline]
    pub unsafe fn for_each_slot(self, mut visit: impl FnMut(&Slot)) {
        // SAFETY: the class's layouts list exactly the offsets that hold references.
        unsafe {
            let class = self.class();
            let mut fields = |offsets: &[u32]| {
                offsets.iter().for_each(|&offset| visit(self.part(offset as usize)));
            };
            match class.shape {
                Shape::Instance => fields(class.layout.references()),
                Shape::Mirror(offset) => {
                    fields(class.layout.references());
                    fields(self.part::<ClassRef>(offset.into()).statics.references());
                }
                Shape::Array(BasicType::Reference) => (0..self.length() as usize)
                    .for_each(|index| visit(self.part(ARRAY_HEADER_SIZE + 4 * index))),
                Shape::Array(_) | Shape::Primitive(_) => {}
            }
        }
    }
}

/// The size in bytes of an array with `length` elements.
#[inline(always)]
pub(crate) fn array_size(element: BasicType, length: usize) -> usize {
    (ARRAY_HEADER_SIZE + length * element.size()).next_multiple_of(8)
}

/// A place that holds a reference: a field, an element, a stack slot or a root.
///
/// Invariant: the collector knows of every slot that is not null, and keeps it current.
#[derive(Debug, Default)]
#[repr(transparent)]
pub struct Slot(pub(crate) AtomicU32);

impl Slot {
    #[inline]
    pub(crate) fn new(object: Ref<'_>) -> Slot {
        Slot(AtomicU32::new(Oop::encode(Some(object.oop()))))
    }

    /// What it holds.
    #[inline(always)]
    pub fn load(&self) -> Option<Oop> {
        Oop::decode(self.0.load(Relaxed))
    }

    /// Changes what it holds, with no barrier.
    ///
    /// # Safety
    /// The value must be current and of the slot's type, and the collector must not need to know.
    #[inline(always)]
    pub unsafe fn store(&self, value: Option<Oop>) {
        self.0.store(Oop::encode(value), Relaxed);
    }

    /// The object that it holds.
    #[inline(always)]
    pub fn get<'t>(&self, t: &'t Thread) -> Option<Ref<'t>> {
        // SAFETY: by the invariant.
        unsafe { Ref::from_bits(t, self.0.load(Relaxed)) }
    }

    /// Changes a root. Roots are all visited at every collection, and need no barrier.
    #[inline]
    pub(crate) fn put(&self, object: Option<Ref<'_>>) {
        self.0.store(Oop::encode(object.map(Ref::oop)), Relaxed);
    }
}
