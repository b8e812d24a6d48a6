//! The lock-word protocol: every change that a running thread makes to the lock in a mark word.
//!
//! Each is one compare-and-swap of the whole word, tried again if it fails, because another
//! thread may inflate the lock or install a hash at any moment. The tests compile this very file
//! against a model checker, which is why it reaches an object only through [`Header`].

use ch03_runtime::heap::{LockState, MarkWord};

use super::Owner;

/// What the protocol needs of an object.
pub trait Header: Copy {
    /// Reads its mark word, with acquire ordering.
    fn mark(self) -> MarkWord;
    /// Changes its mark word from `old` to `new`, unless it is no longer `old`.
    fn replace(self, old: MarkWord, new: MarkWord) -> bool;
    /// Uses the monitor that it has been seen to have.
    fn with_monitor<R>(self, action: impl FnOnce(&Owner) -> R) -> R;
    /// Frees that monitor.
    fn release_monitor(self);
}

// ANCHOR: lock
/// What a mark word says of its object's lock. The numbers are those of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    /// Nobody holds it.
    Unlocked,
    /// This thread holds it.
    Thin(u32),
    /// The object's monitor knows.
    Inflated,
    /// It is reserved for this thread, whose lock stack says whether it is held.
    Biased(u32),
    /// Nobody holds it, and it may not be reserved.
    Unbiased,
}
// ANCHOR_END: lock

impl Lock {
    /// Decodes the mark word of a live object.
    #[inline(always)]
    pub fn of(mark: MarkWord) -> Lock {
        let is = |state| mark.lock(state);
        (is(LockState::Unlocked).map(|_| Lock::Unlocked))
            .or_else(|| is(LockState::Thin).map(Lock::Thin))
            .or_else(|| is(LockState::Monitor).map(|_| Lock::Inflated))
            .or_else(|| is(LockState::Biased).map(Lock::Biased))
            .unwrap_or(Lock::Unbiased)
    }
}

/// What came of trying a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// The thread has taken it, and must [`unlock`] it.
    Taken,
    /// It is the thread's without that: held already, or reserved.
    Mine,
    /// Another thread holds it.
    Busy,
    /// It is reserved for another thread.
    Reserved,
}

/// Tries to lock an object for the thread `me`. `may_bias` says whether biases count, for it.
#[inline(always)]
// ANCHOR: try_lock
pub fn try_lock(object: impl Header, me: u32, may_bias: impl Fn() -> bool) -> Attempt {
    loop {
        let mark = object.mark();
        let (state, attempt) = match Lock::of(mark) {
            Lock::Thin(owner) if owner == me => return Attempt::Mine,
            Lock::Thin(_) => return Attempt::Busy,
            Lock::Inflated => return object.with_monitor(|owner| try_monitor(owner, me)),
            Lock::Biased(owner) if may_bias() => {
                return if owner == me { Attempt::Mine } else { Attempt::Reserved };
            }
            Lock::Unlocked if may_bias() => (LockState::Biased, Attempt::Mine),
            _ => (LockState::Thin, Attempt::Taken),
        };
        if object.replace(mark, mark.with_lock(state, me)) {
            return attempt;
        }
    }
}
// ANCHOR_END: try_lock

#[inline(always)]
fn try_monitor(owner: &Owner, me: u32) -> Attempt {
    match owner.get() {
        0 if owner.try_acquire(me) => Attempt::Taken,
        holder if holder == me => Attempt::Mine,
        _ => Attempt::Busy,
    }
}

/// Frees a lock that this thread has taken. A thin one is left in the state `unlocked`.
#[inline(always)]
// ANCHOR: unlock
pub fn unlock(object: impl Header, unlocked: LockState) {
    loop {
        let mark = object.mark();
        if Lock::of(mark) == Lock::Inflated {
            return object.release_monitor();
        }
        if object.replace(mark, mark.with_lock(unlocked, 0)) {
            return;
        }
    }
}
// ANCHOR_END: unlock

/// Points an object at a new monitor, whose `bits` these are. Only one thread at a time may
/// inflate, and the object may have neither a monitor nor a bias that counts.
// ANCHOR: inflate
pub fn inflate(object: impl Header, owner: &Owner, bits: u32) {
    loop {
        let mark = object.mark();
        owner.set(mark.lock(LockState::Thin).unwrap_or(0));
        if object.replace(mark, mark.with_lock(LockState::Monitor, bits)) {
            return;
        }
    }
}
// ANCHOR_END: inflate

/// Takes away an object's bias, if it has one, and says whether it had. The thread that it is
/// reserved for must be the caller, or stopped. If that thread holds it, it becomes a thin lock.
// ANCHOR: unbias
pub fn unbias(object: impl Header, is_held: bool) -> bool {
    loop {
        let mark = object.mark();
        let Lock::Biased(owner) = Lock::of(mark) else { return false };
        let (state, bits) =
            if is_held { (LockState::Thin, owner) } else { (LockState::Unbiased, 0) };
        if object.replace(mark, mark.with_lock(state, bits)) {
            return true;
        }
    }
}
// ANCHOR_END: unbias
