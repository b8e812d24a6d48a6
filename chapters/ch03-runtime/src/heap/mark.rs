//! The mark word: the first eight bytes of every object, and all that the VM may scribble on.
//!
//! ```text
//!  63            38 37                 7 6   3 2   0
//! +----------------+--------------------+-----+-----+
//! | owner, monitor |   identity hash    | age |state|
//! +----------------+--------------------+-----+-----+
//! ```
//!
//! Each part has its own bits, so locking an object never displaces its hash or its age. A new
//! object's mark word is zero.

use std::ops::Range;

use crate::Oop;

// ANCHOR: parts
const STATE: Range<u32> = 0..3;
const AGE: Range<u32> = 3..7;
const HASH: Range<u32> = 7..38;
const LOCK: Range<u32> = 38..64;
// ANCHOR_END: parts

/// What the top bits of a mark word mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockState {
    /// Nothing: nobody has locked the object lately.
    Unlocked = 0,
    /// They name the thread that holds the lock (chapter 10).
    Thin = 1,
    /// They name the object's monitor.
    Monitor = 2,
    /// A collector has moved the object, and the word says where to.
    Forwarded = 3,
    /// Nothing, as for `Unlocked`, but the object may never be biased (chapter 10).
    Unbiased = 4,
    /// They name the only thread that has ever locked the object (chapter 10).
    Biased = 5,
    /// This is no object but a gap between two, and the word says how long.
    Gap = 7,
}

/// A copy of an object's mark word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MarkWord(pub u64);

impl MarkWord {
    #[inline]
    fn get(self, bits: Range<u32>) -> u32 {
        (self.0 >> bits.start & ((1 << bits.len()) - 1)) as u32
    }

    #[inline]
    fn with(self, bits: Range<u32>, value: u32) -> MarkWord {
        let mask = ((1 << bits.len()) - 1) << bits.start;
        MarkWord(self.0 & !mask | u64::from(value) << bits.start & mask)
    }

    /// The identity hash, or zero if nobody has asked for one.
    #[inline]
    pub fn hash(self) -> u32 {
        self.get(HASH)
    }

    /// The same word with another hash.
    pub fn with_hash(self, hash: u32) -> MarkWord {
        self.with(HASH, hash)
    }

    /// How many collections the object has survived, up to 15.
    #[inline]
    pub fn age(self) -> u32 {
        self.get(AGE)
    }

    /// The same word, one collection older.
    #[inline]
    pub fn older(self) -> MarkWord {
        self.with(AGE, (self.age() + 1).min(15))
    }

    /// The top bits, if the word is in this state.
    #[inline]
    pub fn lock(self, state: LockState) -> Option<u32> {
        (self.get(STATE) == state as u32).then(|| self.get(LOCK))
    }

    /// The same word in another state.
    #[inline]
    pub fn with_lock(self, state: LockState, bits: u32) -> MarkWord {
        self.with(STATE, state as u32).with(LOCK, bits)
    }

    /// The word that a collector leaves behind when it moves an object to `new`.
    #[inline]
    pub fn forwarding_to(new: Oop) -> MarkWord {
        MarkWord(u64::from(Oop::encode(Some(new))) << 32 | LockState::Forwarded as u64)
    }

    /// The word that opens a gap of this many bytes.
    pub fn for_gap(size: usize) -> MarkWord {
        MarkWord((size | LockState::Gap as usize) as u64)
    }

    /// The size of the gap that this word opens, if it opens one.
    #[inline]
    pub fn gap(self) -> Option<usize> {
        self.lock(LockState::Gap).map(|_| self.0 as usize & !7)
    }

    /// Where the object has gone, if it has.
    #[inline]
    pub fn forwarded(self) -> Option<Oop> {
        self.lock(LockState::Forwarded).and_then(|_| Oop::decode((self.0 >> 32) as u32))
    }
}
