//! Monitors: what an object needs if threads are to queue for its lock, or to `wait` on it. An
//! object that has one says which in its mark word.
//!
//! Invariant: a monitor is taken from its object only while the world is stopped, and only if no
//! thread owns it or is using it. So a monitor found through a mark word stays that object's
//! until the next safepoint, and for longer if `users` is raised.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Owner, Peer, Status, World};
use crate::event::{self, Contended, MonitorChanged};
use crate::heap::LockState;
use crate::metaspace::Arena;
use crate::{Handle, Meta, Ref, Result, Slot, Thread, errors};

/// Monitors are aligned so that the address of one, shifted, fits in a mark word.
const SHIFT: u32 = 6;

/// A lock that threads can sleep on, and the threads that wait for a notification.
#[derive(Default)]
#[repr(align(64))]
// ANCHOR: monitor
pub struct Monitor {
    object: Slot,
    /// The thread that holds the lock. Those that want it sleep on this word.
    pub owner: Owner,
    /// How many more times than once it has taken it.
    pub(super) recursions: AtomicU32,
    /// The threads that are trying to enter, or waiting.
    users: AtomicU32,
    waiters: Mutex<VecDeque<Arc<Waiter>>>,
    /// How many at the front of `waiters` have been notified. Only the owner uses either.
    notified: AtomicU32,
    /// How long to keep trying before going to sleep, which chapter 10 learns.
    pub spins: AtomicU32,
    /// Likewise, how many more waiters are to sleep without spinning first.
    pub sleeps: AtomicU32,
}
// ANCHOR_END: monitor

struct Waiter {
    peer: Arc<Peer>,
    /// A global handle to its `java.lang.Thread`.
    thread: Handle,
    /// Whether its turn has come, and it has been taken off the list.
    is_called: AtomicBool,
}

impl Monitor {
    /// The monitor that an object has now.
    #[inline]
    pub fn of(object: Ref<'_>) -> Option<Meta<Monitor>> {
        // SAFETY: a mark word in this state holds what `Monitors::inflate` gave for it.
        unsafe { Meta::from_bits(object.mark().lock(LockState::Monitor)? << SHIFT) }
    }

    /// Takes the lock, which this thread does not have, however long that takes.
    pub fn acquire(&self, t: &mut Thread) {
        let thread = t.id();
        if !self.owner.try_acquire(thread) {
            let began = Instant::now();
            let sleep = |t: &mut Thread| t.blocking(|| self.owner.acquire(thread));
            self.pinned(t, |t| t.with_status(Status::Blocked, sleep));
            t.vm.emit(|| {
                let class = self.object.get(t).expect("an owned monitor has one").class();
                Contended { class, at: event::cause(t), waited: began.elapsed() }
            });
        }
    }

    /// Frees the lock, which this thread has.
    #[inline]
    pub fn release(&self) {
        match self.notified.load(Relaxed) {
            0 => self.owner.release(),
            _ => self.release_and_wake(),
        }
    }

    // ANCHOR: notify
    /// Notifies up to `count` of the threads that are waiting. They could do nothing without the
    /// lock, so they sleep on until it is released.
    pub fn notify(&self, t: &Thread, count: usize) {
        let waiters = self.waiters.lock();
        for waiter in waiters.iter().skip(self.notified.load(Relaxed) as usize).take(count) {
            t.get(waiter.thread).inspect(|&thread| Status::Blocked.publish(thread));
            self.notified.fetch_add(1, Relaxed);
        }
    }

    /// Wakes only the first that has been notified. When that one releases, it wakes the next.
    fn release_and_wake(&self) {
        let waiter = self.waiters.lock().pop_front().expect("somebody has been notified");
        self.notified.fetch_sub(1, Relaxed);
        waiter.is_called.store(true, SeqCst);
        self.owner.release();
        waiter.peer.wakeup.unpark();
    }
    // ANCHOR_END: notify

    /// See [`Locks::wait`](crate::seam::Locks::wait). `sleep` is given a test of whether this
    /// thread's turn has come. It must wait for that, and then take the lock again.
    pub fn wait(
        &self,
        t: &mut Thread,
        timeout: Option<Duration>,
        sleep: impl FnOnce(&mut Thread, &dyn Fn() -> bool),
    ) -> bool {
        let thread = t.scope(|t| t.global(t.java_thread().into()));
        let me = Arc::new(Waiter { peer: t.peer.clone(), thread, is_called: false.into() });
        self.waiters.lock().push_back(me.clone());
        let status = if timeout.is_some() { Status::TimedWaiting } else { Status::Waiting };
        let recursions = self.recursions.swap(0, Relaxed);
        self.pinned(t, |t| {
            t.with_status(status, |t| {
                self.release();
                sleep(t, &|| me.is_called.load(SeqCst));
            });
        });
        self.recursions.store(recursions, Relaxed);
        t.delete(thread);
        me.is_called.load(SeqCst) || self.withdraw(&me)
    }

    /// Removes a waiter that has woken by itself, and says whether it had been notified.
    fn withdraw(&self, waiter: &Arc<Waiter>) -> bool {
        let mut waiters = self.waiters.lock();
        let index =
            waiters.iter().position(|it| Arc::ptr_eq(it, waiter)).expect("it was not called");
        waiters.remove(index);
        let was_notified = index < self.notified.load(Relaxed) as usize;
        self.notified.fetch_sub(was_notified.into(), Relaxed);
        was_notified
    }

    /// Keeps the monitor with its object while `body` blocks, and notes what the thread awaits.
    fn pinned<R>(&self, t: &mut Thread, body: impl FnOnce(&mut Thread) -> R) -> R {
        self.users.fetch_add(1, Relaxed);
        let outer = t.awaited.replace(self.object.get(t).and_then(Monitor::of));
        let result = body(t);
        t.awaited.set(outer);
        self.users.fetch_sub(1, Relaxed);
        result
    }
}

/// All the monitors, with and without objects.
#[derive(Default)]
pub struct Monitors {
    arena: Arena,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    taken: Vec<Meta<Monitor>>,
    free: Vec<Meta<Monitor>>,
    /// How many were still in use after the world last stopped.
    busy: usize,
}

impl Monitors {
    /// Whether so many have been handed out that it is time to take back the idle ones.
    pub fn is_crowded(&self) -> bool {
        let pool = self.pool.lock();
        pool.taken.len() >= pool.busy + (1 << 15)
    }

    /// Stops the world if there is a crowd. Nothing more is needed, as every stop deflates.
    pub fn make_room(&self, t: &mut Thread) {
        if self.is_crowded() {
            t.stop_the_world(|_| ());
        }
    }

    /// An object's monitor. If it has none, `install` gets a fresh one, and the bits that it must
    /// put in the mark word.
    #[cold]
    pub fn inflate(
        &self,
        object: Ref<'_>,
        cause: &'static str,
        install: impl FnOnce(&Owner, u32),
    ) -> Meta<Monitor> {
        let mut pool = self.pool.lock();
        Monitor::of(object).unwrap_or_else(|| {
            let monitor = pool.free.pop().unwrap_or_else(|| self.arena.alloc(Monitor::default()));
            monitor.object.put(Some(object));
            monitor.spins.store(0, Relaxed);
            monitor.sleeps.store(0, Relaxed);
            pool.taken.push(monitor);
            install(&monitor.owner, monitor.bits() >> SHIFT);
            object.thread().vm.emit(|| MonitorChanged::new(object, true, cause));
            monitor
        })
    }

    // ANCHOR: deflate
    /// Takes back the monitors that nobody is using, and leaves their objects in this state.
    pub fn deflate(&self, world: &World<'_>, unlocked: LockState) {
        let Pool { taken, free, busy } = &mut *self.pool.lock();
        let is_idle = |it: &mut Meta<Monitor>| it.owner.get() == 0 && it.users.load(SeqCst) == 0;
        for monitor in taken.extract_if(.., is_idle) {
            let object = monitor.object.get(world.current()).expect("a taken monitor has one");
            set_lock(object, unlocked, 0);
            object.thread().vm.emit(|| MonitorChanged::new(object, false, "idle"));
            free.push(monitor);
        }
        *busy = taken.len();
    }
    // ANCHOR_END: deflate

    /// Visits the objects that have monitors.
    pub fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.pool.lock().taken.iter().for_each(|monitor| visit(&monitor.object));
    }
}

pub(super) fn set_lock(object: Ref<'_>, state: LockState, bits: u32) {
    let mut mark = object.mark();
    // SAFETY: callers pass what `Monitor::of` expects. We retry if a hash arrives meanwhile.
    while !unsafe { object.replace_mark(mark, mark.with_lock(state, bits)) } {
        mark = object.mark();
    }
}

impl Thread {
    /// The object that it is waiting on, or whose lock it is asleep for, as `t` sees it.
    pub fn awaited_object<'t>(&self, t: &'t Thread) -> Option<Ref<'t>> {
        self.awaited.get()?.object.get(t)
    }

    /// Runs `body` while holding the lock of an object that is not null.
    pub fn synchronized<R>(&mut self, object: Handle, body: impl FnOnce(&mut Thread) -> R) -> R {
        self.vm.locks.enter(self, object);
        let result = body(self);
        self.vm.locks.exit(self.object(object));
        result
    }

    /// Throws `IllegalMonitorStateException` unless this thread holds the object's lock.
    pub fn check_owner(&mut self, object: Handle) -> Result<()> {
        if self.vm.locks.holds(self.object(object)) {
            return Ok(());
        }
        Err(self.throw(errors::ILLEGAL_MONITOR_STATE, "current thread is not owner"))
    }

    /// `Object.wait`.
    pub fn wait(&mut self, object: Handle, timeout: Option<Duration>) -> Result<()> {
        self.check_owner(object)?;
        let notified = !self.is_interrupted() && self.vm.locks.wait(self, object, timeout);
        // A thread that is both notified and interrupted returns, or the notification is lost.
        if !notified && self.take_interrupt() {
            return Err(self.throw_plain(errors::INTERRUPTED));
        }
        Ok(())
    }

    /// `Object.notify` if `count` is one, and `notifyAll` if it is `usize::MAX`.
    pub fn notify(&mut self, object: Handle, count: usize) -> Result<()> {
        self.check_owner(object).map(|()| self.vm.locks.notify(self.object(object), count))
    }
}
