//! One bit for each place where an object could begin: a sixty-fourth of the heap.
//!
//! With marks on the side, a collector can step from one living object to the next without
//! touching the dead, and can forget all its marks at once.

use std::io;
use std::ops::Range;
use std::sync::atomic::{
    AtomicBool, AtomicU64, Ordering::Acquire, Ordering::Relaxed, Ordering::Release,
};

use ch03_runtime::{Oop, heap};
use memmap2::{MmapOptions, MmapRaw, UncheckedAdvice};

/// The bytes of heap that one word of a bitmap stands for.
pub const BLOCK: usize = 64 * 8;

/// A word for each [`BLOCK`] of the heap. It takes memory only where it has been written.
pub(crate) struct SideTable(MmapRaw);

impl SideTable {
    /// Makes a table of zeros for the heap up to `end`.
    pub(crate) fn new(end: usize) -> io::Result<SideTable> {
        let bytes = (end - heap::RANGE.start).div_ceil(BLOCK) * 8 + 8;
        Ok(SideTable(MmapOptions::new().len(bytes).no_reserve_swap().map_anon()?.into()))
    }

    /// The word for the block that holds `address`.
    #[inline(always)]
    pub(crate) fn word(&self, address: usize) -> &AtomicU64 {
        // SAFETY: the mapping is aligned, and is only ever used as atomics.
        let words: &[AtomicU64] =
            unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / 8) };
        &words[(address - heap::RANGE.start) / BLOCK]
    }

    /// Zeroes the table, by giving its pages back.
    pub(crate) fn clear(&self) {
        // SAFETY: any bits will do for an atomic.
        unsafe { self.0.unchecked_advise(UncheckedAdvice::DontNeed) }.expect("the table is mapped");
    }
}

/// A set of objects.
pub struct Bitmap(SideTable);

#[inline(always)]
fn bit(address: usize) -> u64 {
    1 << (address % BLOCK / 8)
}

impl Bitmap {
    /// Makes an empty set for the heap up to `end`.
    pub fn new(end: usize) -> io::Result<Bitmap> {
        SideTable::new(end).map(Bitmap)
    }

    /// Whether the object is in the set.
    #[inline(always)]
    pub fn contains(&self, object: Oop) -> bool {
        self.0.word(object.address()).load(Relaxed) & bit(object.address()) != 0
    }

    /// Adds an object, and returns whether it is new. If other threads may be adding too, say
    /// `contended`, and pay for an atomic update.
    #[inline(always)]
    pub fn insert(&self, object: Oop, contended: bool) -> bool {
        let (word, bit) = (self.0.word(object.address()), bit(object.address()));
        let before = word.load(Relaxed);
        if before & bit != 0 {
            return false;
        }
        if contended {
            return word.fetch_or(bit, Release) & bit == 0;
        }
        word.store(before | bit, Release);
        true
    }

    /// Empties the set.
    pub fn clear(&self) {
        self.0.clear();
    }

    /// Removes the objects in a range of whole blocks.
    pub fn clear_within(&self, range: Range<usize>) {
        let words = range.step_by(BLOCK).map(|address| self.0.word(address));
        words.filter(|word| word.load(Relaxed) != 0).for_each(|word| word.store(0, Relaxed));
    }

    /// The objects that begin in a range, in order.
    #[inline]
    pub fn within(&self, range: Range<usize>) -> impl Iterator<Item = Oop> {
        let mut block = range.start - range.start % BLOCK;
        let mut bits = self.0.word(block).load(Acquire) & !(bit(range.start) - 1);
        std::iter::from_fn(move || {
            while bits == 0 {
                block += BLOCK;
                bits = (block < range.end).then(|| self.0.word(block).load(Acquire))?;
            }
            let address = block + 8 * bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Oop::at(address).filter(|_| address < range.end)
        })
    }

    /// The last object that begins in a range of whole blocks.
    pub fn last_within(&self, range: Range<usize>) -> Option<Oop> {
        range.step_by(BLOCK).rev().find_map(|block| {
            let bits = self.0.word(block).load(Acquire);
            Oop::at(block + 8 * bits.checked_ilog2()? as usize)
        })
    }
}

/// The two bitmaps of a heap that has an old generation.
pub struct Bitmaps {
    both: [Bitmap; 2],
    swapped: AtomicBool,
}

impl Bitmaps {
    /// Makes them for the heap up to `end`.
    pub fn new(end: usize) -> io::Result<Bitmaps> {
        Ok(Bitmaps { both: [Bitmap::new(end)?, Bitmap::new(end)?], swapped: false.into() })
    }

    /// The old objects that are not known to be dead. It is how a dirty card leads to objects.
    #[inline(always)]
    pub fn starts(&self) -> &Bitmap {
        &self.both[usize::from(self.swapped.load(Relaxed))]
    }

    /// The objects that the marking in progress has found. Between markings it is empty.
    #[inline(always)]
    pub fn marks(&self) -> &Bitmap {
        &self.both[usize::from(!self.swapped.load(Relaxed))]
    }

    /// Ends a marking. What was not marked is no longer an object, and nobody looks at it again.
    pub fn forget_unmarked(&self) {
        self.swapped.fetch_not(Relaxed);
        self.marks().clear();
    }
}
