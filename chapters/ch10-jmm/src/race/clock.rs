//! Vector clocks: happens-before, in a form that can be checked with one comparison.
//!
//! Each thread counts its own *releases*: the moments at which it offers its past to others, by
//! unlocking a lock or writing a volatile. A clock says, for each thread, up to which count that
//! thread's actions are known to have happened before now.

// ANCHOR: clock
/// A stretch of one thread's life, between two of its releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Epoch {
    /// The thread. They are numbered from zero.
    pub thread: usize,
    /// Which stretch. The first is 1.
    pub time: u32,
}

/// The latest epoch of each thread that has happened before some point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock(Vec<u32>);

impl Clock {
    /// Whether all that was done in `epoch` has happened before this point.
    pub fn has_seen(&self, epoch: Epoch) -> bool {
        epoch.time <= self.epoch(epoch.thread).time
    }

    /// Learns all that another clock knows.
    pub fn join(&mut self, other: &Clock) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(ours, &theirs)| *ours = theirs.max(*ours));
    }
    // ANCHOR_END: clock

    /// The latest epoch of a thread that it knows of.
    pub fn epoch(&self, thread: usize) -> Epoch {
        Epoch { thread, time: self.0.get(thread).copied().unwrap_or(0) }
    }

    /// Starts a thread's next epoch. A thread that has used up its count stays in the last one.
    pub fn tick(&mut self, thread: usize) {
        self.0.resize(self.0.len().max(thread + 1), 0);
        self.0[thread] = self.0[thread].saturating_add(1);
    }
}
