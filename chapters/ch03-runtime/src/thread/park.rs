//! Putting a thread to sleep until something happens, and telling Java that it is asleep.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use crate::{Handle, KnownField, Ref, Thread};

static INTERRUPTED: KnownField<bool> = KnownField::new("java/lang/Thread", "interrupted");
static STATUS: KnownField<i32> = KnownField::new("java/lang/Thread", "threadStatus");
// From JDK 21, the fields that a virtual thread does without are in an object of their own.
static HOLDER: KnownField<Handle> = KnownField::new("java/lang/Thread", "holder");
static HELD_STATUS: KnownField<i32> =
    KnownField::new("java/lang/Thread$FieldHolder", "threadStatus");

/// A place to sleep that remembers one wake-up call, so that none is lost by coming early.
#[derive(Default)]
pub struct Parker {
    permit: Mutex<bool>,
    changed: Condvar,
}

impl Parker {
    /// Takes the permit, waiting for it until the deadline if there is one. The caller must be
    /// [blocking](Thread::blocking).
    pub fn park(&self, deadline: Option<Instant>) {
        let mut permit = self.permit.lock();
        let absent = |permit: &mut bool| !*permit;
        match deadline {
            Some(deadline) => _ = self.changed.wait_while_until(&mut permit, absent, deadline),
            None => self.changed.wait_while(&mut permit, absent),
        }
        *permit = false;
    }

    /// Makes the permit available.
    pub fn unpark(&self) {
        *self.permit.lock() = true;
        self.changed.notify_one();
    }
}

/// What a thread is doing, in the bits from which `Thread.getState` works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of `Thread.State`, and why")]
pub enum Status {
    New = 0x000,
    Runnable = 0x005,
    Blocked = 0x401,
    Waiting = 0x191,
    TimedWaiting = 0x1a1,
    Parked = 0x291,
    TimedParked = 0x2a1,
    Sleeping = 0x0e1,
    Terminated = 0x002,
}

impl Status {
    /// Writes this status into a `java.lang.Thread`.
    pub fn publish(self, thread: Ref<'_>) {
        if STATUS.find(thread.thread()).is_some() {
            thread.set(&STATUS, self as i32);
        } else if let Some(holder) = thread.follow(&HOLDER) {
            holder.set(&HELD_STATUS, self as i32);
        }
    }
}

/// How often a thread has had to stop, and for how long. Chapter 12's tools ask.
#[derive(Default)]
pub struct Stalls {
    /// The stalls that have begun.
    pub count: AtomicU64,
    /// The length of those that were [timed](Stalls::timing) and have ended.
    pub nanos: AtomicU64,
}

impl Stalls {
    /// Whether stalls are timed, which costs two readings of the clock for each.
    pub fn timing() -> &'static AtomicBool {
        static IS_ON: AtomicBool = AtomicBool::new(false);
        &IS_ON
    }
}

impl Thread {
    fn stalls(&self, status: Status) -> &Stalls {
        if status == Status::Blocked { &self.peer.blocked } else { &self.peer.waited }
    }

    /// Runs `body`, while Java sees this thread as having `status`.
    pub fn with_status<R>(&mut self, status: Status, body: impl FnOnce(&mut Thread) -> R) -> R {
        self.java_thread().inspect(|&thread| status.publish(thread));
        self.stalls(status).count.fetch_add(1, Relaxed);
        let started = Stalls::timing().load(Relaxed).then(Instant::now);
        let result = body(self);
        if let Some(started) = started {
            self.stalls(status).nanos.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        }
        self.java_thread().inspect(|&thread| Status::Runnable.publish(thread));
        result
    }

    /// Whether this thread has been interrupted. The flag is a field of its `java.lang.Thread`.
    pub fn is_interrupted(&self) -> bool {
        self.java_thread().is_some_and(|thread| thread.get(&INTERRUPTED))
    }

    /// Like [`Thread::is_interrupted`], and clears the flag if it was set.
    pub fn take_interrupt(&self) -> bool {
        let thread = self.java_thread().filter(|_| self.is_interrupted());
        thread.inspect(|thread| thread.set(&INTERRUPTED, false)).is_some()
    }

    /// Sleeps until `done`, an interrupt or the timeout. Whoever brings about one of the first
    /// two must unpark [`Peer::wakeup`](super::Peer::wakeup).
    pub fn sleep_until(&mut self, timeout: Option<Duration>, done: impl Fn() -> bool) {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let peer = self.peer.clone();
        while !done() && !self.is_interrupted() && deadline.is_none_or(|it| Instant::now() < it) {
            self.blocking(|| peer.wakeup.park(deadline));
        }
    }
}
