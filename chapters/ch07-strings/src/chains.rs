//! A hash table of one size, which any number of threads may read while one adds to it.
//!
//! The entries lie side by side in the order in which they came, so that a collector can run
//! through them without following a pointer. Those that share a bucket are chained by index.
//!
//! Invariant: an entry is complete before its bucket leads to it.

use std::iter::successors;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ch03_runtime::{Ref, Slot, Thread};

use crate::Text;

// ANCHOR: chains
pub(crate) struct Chains {
    /// For each bucket, its newest entry. Their number is a power of two.
    buckets: Box<[Link]>,
    entries: Box<[Entry]>,
}

pub(crate) struct Entry {
    /// The string, or null if it has died.
    pub(crate) string: Slot,
    hash: AtomicU32,
    /// The next older entry in the same bucket.
    next: Link,
}

/// The index of an entry plus one, or zero at the end of a chain.
pub(crate) type Link = AtomicU32;
// ANCHOR_END: chains

impl Chains {
    /// An empty table with this many buckets, and room for as many entries.
    pub(crate) fn new(size: usize) -> Chains {
        // The system supplies zeroed pages only as they are touched, so room to spare is free.
        let (buckets, entries) = (Box::new_zeroed_slice(size), Box::new_zeroed_slice(size));
        // SAFETY: both are made of 32-bit atomics, and a slot that holds zero is null.
        unsafe { Chains { buckets: buckets.assume_init(), entries: entries.assume_init() } }
    }

    pub(crate) fn size(&self) -> usize {
        self.buckets.len()
    }

    /// The first `count` entries that were added.
    pub(crate) fn entries(&self, count: usize) -> &[Entry] {
        &self.entries[..count]
    }

    /// The index of a hash's bucket. It is out of range in a table that has none.
    #[inline]
    pub(crate) fn bucket(&self, hash: u32) -> usize {
        hash as usize & self.size().wrapping_sub(1)
    }

    // ANCHOR: find
    /// The string with this hash and text, unless there is none or it has died.
    #[inline]
    pub(crate) fn find<'t>(&self, t: &'t Thread, hash: u32, text: &Text<'_>) -> Option<Ref<'t>> {
        let follow = |link: &Link| self.entries.get(link.load(Acquire).checked_sub(1)? as usize);
        successors(follow(self.buckets.get(self.bucket(hash))?), |entry| follow(&entry.next))
            .filter(|entry| entry.hash() == hash)
            .filter_map(|entry| entry.string.get(t))
            .find(|&string| Text::of(string) == *text)
            .map(Ref::keep_alive)
    }
    // ANCHOR_END: find

    // ANCHOR: add
    /// Fills the unused entry at `index`, and puts it at the head of its chain. Only one thread
    /// at a time may do so.
    ///
    /// # Safety
    /// The collector must visit the entry from now on, for as long as anybody may read it.
    #[inline]
    pub(crate) unsafe fn add(&self, index: usize, hash: u32, string: Ref<'_>) {
        let (entry, head) = (&self.entries[index], &self.buckets[self.bucket(hash)]);
        // SAFETY: a `Ref` is current, and the caller promises that the slot will stay so.
        unsafe { entry.string.store(Some(string.oop())) };
        entry.hash.store(hash, Relaxed);
        entry.next.store(head.load(Relaxed), Relaxed);
        head.store(index as u32 + 1, Release);
    }
    // ANCHOR_END: add
}

impl Entry {
    /// The hash of its string's text, kept so that most comparisons need not touch the heap.
    #[inline]
    pub(crate) fn hash(&self) -> u32 {
        self.hash.load(Relaxed)
    }
}
