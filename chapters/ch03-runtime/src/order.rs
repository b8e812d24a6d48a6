//! The Java memory model, in Rust's words. Every way in which Java can touch shared memory gets
//! its ordering from here. Chapter 10 explains the choices.

use std::sync::atomic::Ordering::{self, Acquire, Relaxed, Release, SeqCst};

// ANCHOR: modes
/// How a variable is read and written.
#[derive(Clone, Copy)]
pub struct Mode {
    /// The ordering of a read.
    pub load: Ordering,
    /// The ordering of a write.
    pub store: Ordering,
}

/// An ordinary field or element, and `VarHandle`'s `get` and `set`.
pub const PLAIN: Mode = Mode { load: Relaxed, store: Relaxed };
/// `getOpaque` and `setOpaque`. Unlike a plain access, a compiler may not merge or drop one.
pub const OPAQUE: Mode = Mode { load: Relaxed, store: Relaxed };
/// `getAcquire`, `setRelease` and `lazySet`.
pub const RELEASE_ACQUIRE: Mode = Mode { load: Acquire, store: Release };
/// A `volatile` field, `getVolatile` and `setVolatile`.
pub const VOLATILE: Mode = Mode { load: SeqCst, store: SeqCst };
// ANCHOR_END: modes

// ANCHOR: rest
/// `compareAndSet`, `getAndAdd` and the rest, even in their weak forms: x86 has nothing cheaper.
pub const UPDATE: Ordering = SeqCst;

/// `acquireFence` and `loadLoadFence`.
pub const LOAD_FENCE: Ordering = Acquire;
/// `releaseFence` and `storeStoreFence`.
pub const STORE_FENCE: Ordering = Release;
/// `fullFence`.
pub const FULL_FENCE: Ordering = SeqCst;

/// The fence that ends a constructor, so that no store of the new object overtakes the stores to
/// its `final` fields (JLS 17.5).
pub const FREEZE: Ordering = Release;
// ANCHOR_END: rest

/// The mode of a field.
#[inline(always)]
pub const fn of_field(is_volatile: bool) -> Mode {
    if is_volatile { VOLATILE } else { PLAIN }
}
