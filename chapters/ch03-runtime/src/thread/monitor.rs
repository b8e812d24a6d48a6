//! `synchronized`, `wait` and `notify`, done the plain way: an object that is locked gets a
//! monitor, and its mark word says which.
//!
//! Invariant: a monitor is taken from its object only while the world is stopped, and only if no
//! thread owns it or is using it. So a monitor found through a mark word stays that object's
//! until the next safepoint, and for longer if `users` is raised.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::{Peer, Status, World};
use crate::heap::LockState;
use crate::metaspace::Arena;
use crate::seam::Locks;
use crate::{Handle, Meta, Ref, Result, Slot, Thread, errors};

/// Monitors are aligned so that the address of one, shifted, fits in a mark word.
const SHIFT: u32 = 6;

#[derive(Default)]
#[repr(align(64))]
// ANCHOR: monitor
struct Monitor {
    object: Slot,
    /// The number of the thread that holds the lock, or zero.
    owner: AtomicU32,
    /// How many more times than once it has taken it.
    recursions: AtomicU32,
    /// The threads that are trying to enter.
    contenders: AtomicU32,
    /// The threads that are trying to enter, or waiting.
    users: AtomicU32,
    waiters: Mutex<VecDeque<Arc<Waiter>>>,
    released: Condvar,
}
// ANCHOR_END: monitor

struct Waiter {
    peer: Arc<Peer>,
    notified: AtomicBool,
}

impl Monitor {
    /// The monitor that an object has now.
    #[inline]
    fn of(object: Ref<'_>) -> Option<Meta<Monitor>> {
        // SAFETY: only `inflate` puts a mark word in this state.
        unsafe { Meta::from_bits(object.mark().lock(LockState::Monitor)? << SHIFT) }
    }

    /// The monitor of an object that this thread has locked.
    #[inline]
    fn held(object: Ref<'_>) -> Option<Meta<Monitor>> {
        Monitor::of(object).filter(|monitor| monitor.owner.load(Relaxed) == object.thread().id())
    }

    #[inline]
    fn try_acquire(&self, thread: u32) -> bool {
        self.owner.compare_exchange(0, thread, SeqCst, SeqCst).is_ok()
    }

    fn acquire(&self, t: &mut Thread) {
        let thread = t.id();
        if self.try_acquire(thread) {
            return;
        }
        let wait_for_release = || {
            let mut guard = self.waiters.lock();
            self.contenders.fetch_add(1, SeqCst);
            self.released.wait_while(&mut guard, |_| !self.try_acquire(thread));
            self.contenders.fetch_sub(1, SeqCst);
        };
        t.with_status(Status::Blocked, |t| t.blocking(wait_for_release));
    }

    #[inline]
    fn release(&self) {
        self.owner.store(0, SeqCst);
        if self.contenders.load(SeqCst) > 0 {
            let _guard = self.waiters.lock();
            self.released.notify_one();
        }
    }

    /// Keeps the monitor with its object while `body` blocks.
    fn pinned<R>(&self, body: impl FnOnce() -> R) -> R {
        self.users.fetch_add(1, Relaxed);
        let result = body();
        self.users.fetch_sub(1, Relaxed);
        result
    }
}

/// A monitor for every object that has been locked since the world last stopped.
#[derive(Default)]
pub struct PlainMonitors {
    arena: Arena,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    taken: Vec<Meta<Monitor>>,
    free: Vec<Meta<Monitor>>,
}

impl PlainMonitors {
    /// With more monitors than this in use, the world is stopped to take back the idle ones.
    const CROWD: usize = 1 << 15;

    /// Gives an object a monitor, unless it has one or there are too many.
    #[cold]
    fn inflate(&self, object: Ref<'_>, limit: usize) -> Option<Meta<Monitor>> {
        let mut pool = self.pool.lock();
        if Monitor::of(object).is_none() && pool.taken.len() < limit {
            let monitor = pool.free.pop().unwrap_or_else(|| self.arena.alloc(Monitor::default()));
            monitor.object.put(Some(object));
            pool.taken.push(monitor);
            set_lock(object, LockState::Monitor, monitor.bits() >> SHIFT);
        }
        Monitor::of(object)
    }
}

fn set_lock(object: Ref<'_>, state: LockState, bits: u32) {
    let mut mark = object.mark();
    // SAFETY: callers pass what `Monitor::of` expects. We retry if a hash arrives meanwhile.
    while !unsafe { object.replace_mark(mark, mark.with_lock(state, bits)) } {
        mark = object.mark();
    }
}

impl Locks for PlainMonitors {
    #[inline]
    // ANCHOR: try_enter
    fn try_enter(&self, object: Ref<'_>) -> bool {
        let Some(monitor) = Monitor::of(object).or_else(|| self.inflate(object, Self::CROWD))
        else {
            return false;
        };
        let thread = object.thread().id();
        if monitor.owner.load(Relaxed) == thread {
            monitor.recursions.store(monitor.recursions.load(Relaxed) + 1, Relaxed);
            return true;
        }
        monitor.try_acquire(thread)
    }
    // ANCHOR_END: try_enter

    fn enter(&self, t: &mut Thread, object: Handle) {
        if self.try_enter(t.object(object)) {
            return;
        }
        if Monitor::of(t.object(object)).is_none() {
            t.stop_the_world(|_| ());
        }
        let monitor = self.inflate(t.object(object), usize::MAX).expect("there is no limit");
        monitor.pinned(|| monitor.acquire(t));
    }

    #[inline]
    fn exit(&self, object: Ref<'_>) -> bool {
        let Some(monitor) = Monitor::held(object) else { return false };
        match monitor.recursions.load(Relaxed) {
            0 => monitor.release(),
            more => monitor.recursions.store(more - 1, Relaxed),
        }
        true
    }

    fn holds(&self, object: Ref<'_>) -> bool {
        Monitor::held(object).is_some()
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        let monitor = Monitor::held(t.object(object)).expect("the caller holds the lock");
        let waiter = Arc::new(Waiter { peer: t.peer.clone(), notified: AtomicBool::new(false) });
        monitor.waiters.lock().push_back(waiter.clone());
        let status = if timeout.is_some() { Status::TimedWaiting } else { Status::Waiting };
        monitor.pinned(|| {
            let recursions = monitor.recursions.swap(0, Relaxed);
            t.with_status(status, |t| {
                monitor.release();
                t.sleep_until(timeout, || waiter.notified.load(SeqCst));
            });
            monitor.acquire(t);
            monitor.recursions.store(recursions, Relaxed);
        });
        let notified = waiter.notified.load(SeqCst);
        if !notified {
            monitor.waiters.lock().retain(|other| !Arc::ptr_eq(other, &waiter));
        }
        notified
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        let monitor = Monitor::held(object).expect("the caller holds the lock");
        let mut waiters = monitor.waiters.lock();
        let count = count.min(waiters.len());
        for waiter in waiters.drain(..count) {
            waiter.notified.store(true, SeqCst);
            waiter.peer.wakeup.unpark();
        }
    }

    fn clean(&self, world: &World<'_>) {
        let Pool { taken, free } = &mut *self.pool.lock();
        let is_idle = |it: &mut Meta<Monitor>| it.owner.load(SeqCst) | it.users.load(SeqCst) == 0;
        for monitor in taken.extract_if(.., is_idle) {
            let object = monitor.object.get(world.current()).expect("a taken monitor has one");
            set_lock(object, LockState::Unlocked, 0);
            free.push(monitor);
        }
    }

    fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.pool.lock().taken.iter().for_each(|monitor| visit(&monitor.object));
    }
}

impl Thread {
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
