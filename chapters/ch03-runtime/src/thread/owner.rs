//! The heart of a monitor: one word that says which thread has it, and on which the others sleep.
//!
//! Invariant: while any thread is asleep on the word, either its [`SLEEPERS`] bit is set, or a
//! thread that has just been woken is about to set it.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::Futex;

/// Set when the owner must wake somebody as it leaves. No thread's number has this bit.
const SLEEPERS: u32 = 1 << 31;

/// The number of the thread that holds a lock, or zero.
#[derive(Default)]
pub struct Owner(Futex);

impl Owner {
    /// The number. Only a thread that finds its own can rely on the answer.
    #[inline]
    pub fn get(&self) -> u32 {
        self.0.load(Relaxed) & !SLEEPERS
    }

    /// Names the owner of a lock that no other thread can reach yet.
    pub fn set(&self, thread: u32) {
        self.0.store(thread, Relaxed);
    }

    /// Takes the lock if it is free.
    #[inline]
    pub fn try_acquire(&self, thread: u32) -> bool {
        self.0.compare_exchange(0, thread, Acquire, Relaxed).is_ok()
    }

    // ANCHOR: sleep
    /// Takes the lock, sleeping for as long as another thread has it.
    pub fn acquire(&self, thread: u32) {
        // We cannot tell whether we were the last sleeper, so we keep the bit when we get in.
        while let Err(seen) = self.0.compare_exchange(0, thread | SLEEPERS, Acquire, Relaxed) {
            let flagged = seen | SLEEPERS;
            if seen == flagged || self.0.compare_exchange(seen, flagged, Relaxed, Relaxed).is_ok() {
                self.0.sleep_if(flagged);
            }
        }
    }

    /// Frees the lock, and wakes one thread if any may be asleep.
    #[inline]
    pub fn release(&self) {
        if self.0.swap(0, Release) & SLEEPERS != 0 {
            self.0.wake_one();
        }
    }
    // ANCHOR_END: sleep
}
