//! Metaspace: the memory for classes, methods and all else that describes a program.
//!
//! It is one range of addresses below 4 GiB, so a pointer into it takes four bytes and needs no
//! decoding. Each class loader carves its own [`Arena`] from the range, and nothing in an arena
//! is freed before the loader is.
//!
//! Invariant: a [`Meta`] is used only while its loader is alive.

use std::alloc::Layout;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Deref, Range};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, io, mem, ptr, slice};

use parking_lot::Mutex;

use crate::heap::CARD_TABLE;
use crate::os;

/// Where Metaspace lies: the second gibibyte of the address space.
pub const RANGE: Range<usize> = 1 << 30..2 << 30;
/// An arena's chunks double between these sizes, so a loader with one small class wastes little.
const CHUNK: Range<usize> = 2 << 10..64 << 10;

static RESERVATION: LazyLock<io::Result<()>> =
    LazyLock::new(|| os::reserve(CARD_TABLE.start..RANGE.end));
static USED: AtomicUsize = AtomicUsize::new(0);
static STOCK: Mutex<Stock> = Mutex::new(Stock { top: RANGE.start, returned: Vec::new() });

/// Reserves the range and the card table beneath it, or says why they cannot be had.
pub(crate) fn reserve() -> Result<(), &'static io::Error> {
    RESERVATION.as_ref().copied()
}

/// The bytes that all arenas together have taken.
pub fn used() -> usize {
    USED.load(Relaxed)
}

// ANCHOR: meta
/// A four-byte pointer to a `T` in Metaspace. Two are equal if they point at the same place.
#[repr(transparent)]
pub struct Meta<T>(NonZeroU32, PhantomData<fn() -> T>);
// ANCHOR_END: meta

impl<T> Meta<T> {
    /// The address.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.get()
    }

    /// The pointer with this address, or `None` for zero.
    ///
    /// # Safety
    /// Unless zero, `bits` must be the address of a `T` by the time that the result is followed.
    #[inline(always)]
    pub unsafe fn from_bits(bits: u32) -> Option<Meta<T>> {
        NonZeroU32::new(bits).map(|address| Meta(address, PhantomData))
    }

    /// The address, as a raw pointer.
    #[inline(always)]
    pub fn as_ptr(self) -> *const T {
        self.bits() as usize as *const T
    }
}

impl<T> Deref for Meta<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: an arena wrote a `T` here, and by the invariant has not been freed.
        unsafe { &*self.as_ptr() }
    }
}

impl<T> Clone for Meta<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Meta<T> {}

impl<T> PartialEq for Meta<T> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Meta<T> {}

impl<T> Hash for Meta<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Meta<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: fmt::Display> fmt::Display for Meta<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

/// A run of `T`s in Metaspace.
pub struct MetaSlice<T> {
    first: Meta<T>,
    len: u32,
}

impl<T> MetaSlice<T> {
    /// A pointer to one element, if there is one at `index`.
    pub fn at(&self, index: usize) -> Option<Meta<T>> {
        let address = self.get(index)? as *const T as usize;
        NonZeroU32::new(address as u32).map(|address| Meta(address, PhantomData))
    }

    /// A pointer to each element.
    pub fn pointers(self) -> impl DoubleEndedIterator<Item = Meta<T>> + Clone {
        (0..self.len()).filter_map(move |index| self.at(index))
    }
}

impl<T> Deref for MetaSlice<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: an arena wrote `len` elements here, and by the invariant has not been freed.
        unsafe { slice::from_raw_parts(self.first.as_ptr(), self.len as usize) }
    }
}

impl<T> Clone for MetaSlice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for MetaSlice<T> {}

/// One loader's share of Metaspace.
#[derive(Default)]
pub struct Arena(Mutex<Chunk>);

#[derive(Default)]
struct Chunk {
    free: Range<usize>,
    size: usize,
    /// What there will be to undo, if the arena is ever to be freed.
    ledger: Option<Ledger>,
}

impl Chunk {
    /// Leaves what is free, and moves on to a fresh chunk of at least this many bytes.
    fn refill(&mut self, least: usize) {
        self.free = STOCK.lock().take(self.size.max(least));
        if let Some(ledger) = &mut self.ledger {
            ledger.chunks.push(self.free.clone());
        }
    }
}

#[derive(Default)]
struct Ledger {
    chunks: Vec<Range<usize>>,
    /// The values that own memory elsewhere: an address, a count and a function that drops them.
    values: Vec<(usize, usize, Dropper)>,
}

type Dropper = unsafe fn(usize, usize);

/// The part of Metaspace that no arena has.
struct Stock {
    top: usize,
    /// The chunks that have come back, by the logarithm of their size.
    returned: Vec<Vec<usize>>,
}

impl Stock {
    /// Takes a chunk of at least `size` bytes, which are not zeroed.
    fn take(&mut self, size: usize) -> Range<usize> {
        let size = size.next_power_of_two();
        let reused = self.returned.get_mut(size.ilog2() as usize).and_then(Vec::pop);
        let start = reused.unwrap_or_else(|| {
            self.top += size;
            self.top - size
        });
        // Defining a class throws `OutOfMemoryError` long before this can fail.
        assert!(reserve().is_ok() && self.top < RANGE.end, "Metaspace is exhausted");
        USED.fetch_add(size, Relaxed);
        start..start + size
    }

    fn put_back(&mut self, chunk: Range<usize>) {
        USED.fetch_sub(chunk.len(), Relaxed);
        let (class, page) = (chunk.len().ilog2() as usize, os::page_size());
        self.returned.resize(self.returned.len().max(class + 1), Vec::new());
        self.returned[class].push(chunk.start);
        if chunk.len() >= CHUNK.end {
            // SAFETY: these pages lie wholly within the chunk, which nobody has.
            unsafe { os::discard(chunk.start.next_multiple_of(page)..chunk.end / page * page) };
        }
    }
}

/// Whether so much of the range has been handed out that it is time to refuse more classes.
pub(crate) fn is_nearly_spent() -> bool {
    STOCK.lock().top > RANGE.end - RANGE.len() / 8
}

impl Arena {
    /// An arena that keeps the records which [`Arena::free`] needs.
    pub(crate) fn mortal() -> Arena {
        Arena(Mutex::new(Chunk { ledger: Some(Ledger::default()), ..Chunk::default() }))
    }

    /// Drops every value, and gives the memory back.
    ///
    /// # Safety
    /// Nothing in the arena may be used again.
    pub(crate) unsafe fn free(&self) {
        let ledger = mem::take(&mut *self.0.lock()).ledger.unwrap_or_default();
        // SAFETY: each was recorded once, with its own function.
        ledger.values.into_iter().for_each(|(at, count, drop)| unsafe { drop(at, count) });
        let mut stock = STOCK.lock();
        ledger.chunks.into_iter().for_each(|chunk| stock.put_back(chunk));
    }

    /// Has `count` values dropped when the arena is freed.
    ///
    /// # Safety
    /// They must have been written to room that was [claimed](Arena::claim) here.
    pub unsafe fn adopt<T>(&self, first: *const T, count: usize) {
        unsafe fn drop_all<T>(address: usize, count: usize) {
            // SAFETY: `adopt` was promised these values.
            unsafe { ptr::slice_from_raw_parts_mut(address as *mut T, count).drop_in_place() };
        }
        if mem::needs_drop::<T>()
            && let Some(ledger) = &mut self.0.lock().ledger
        {
            ledger.values.push((first as usize, count, drop_all::<T>));
        }
    }

    // ANCHOR: claim
    /// Claims room that nobody else will be given, and returns its address.
    pub fn claim(&self, layout: Layout) -> NonZeroU32 {
        let mut chunk = self.0.lock();
        if chunk.free.start.next_multiple_of(layout.align()) + layout.size() >= chunk.free.end {
            chunk.size = (chunk.size * 2).clamp(CHUNK.start, CHUNK.end);
            chunk.refill(layout.size() + layout.align());
        }
        let start = chunk.free.start.next_multiple_of(layout.align());
        chunk.free.start = start + layout.size();
        NonZeroU32::new(start as u32).expect("Metaspace does not start at zero")
    }
    // ANCHOR_END: claim

    /// Moves a value into the arena.
    pub fn alloc<T: Send + Sync>(&self, value: T) -> Meta<T> {
        // SAFETY: the closure ignores its argument.
        unsafe { self.alloc_cyclic(|_| value) }
    }

    /// Allocates a value that holds pointers to itself.
    ///
    /// # Safety
    /// `make` may store the pointer that it is given, but must not follow it.
    pub unsafe fn alloc_cyclic<T: Send + Sync>(&self, make: impl FnOnce(Meta<T>) -> T) -> Meta<T> {
        let pointer: Meta<T> = Meta(self.claim(Layout::new::<T>()), PhantomData);
        // SAFETY: the room is ours, and has the size and alignment of a `T`.
        unsafe {
            pointer.as_ptr().cast_mut().write(make(pointer));
            self.adopt(pointer.as_ptr(), 1);
        }
        pointer
    }

    /// Moves some values into the arena, side by side.
    pub fn alloc_slice<T: Send + Sync>(
        &self,
        values: impl ExactSizeIterator<Item = T>,
    ) -> MetaSlice<T> {
        let room = values.len();
        let layout = Layout::array::<T>(room).expect("the values fit in memory");
        let first: Meta<T> = Meta(self.claim(layout), PhantomData);
        let mut len = 0;
        for value in values.take(room) {
            // SAFETY: `take` keeps `len` within the room that we claimed.
            unsafe { first.as_ptr().cast_mut().add(len).write(value) };
            len += 1;
        }
        // SAFETY: we have just written that many.
        unsafe { self.adopt(first.as_ptr(), len) };
        MetaSlice { first, len: len as u32 }
    }
}
