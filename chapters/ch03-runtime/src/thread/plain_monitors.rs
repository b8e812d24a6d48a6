//! `synchronized`, `wait` and `notify`, done the plain way: every object that is locked gets a
//! monitor.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::World;
use super::monitor::{Monitor, Monitors, set_lock};
use crate::heap::LockState;
use crate::seam::Locks;
use crate::{Handle, Meta, Ref, Slot, Thread};

/// A monitor for every object that has been locked since the world last stopped.
#[derive(Default)]
pub struct PlainMonitors(Monitors);

impl PlainMonitors {
    fn inflate(&self, object: Ref<'_>) -> Meta<Monitor> {
        self.0.inflate(object, "locked", |_, bits| set_lock(object, LockState::Monitor, bits))
    }
}

/// The monitor of an object that this thread has locked.
#[inline]
fn held(object: Ref<'_>) -> Option<Meta<Monitor>> {
    Monitor::of(object).filter(|monitor| monitor.owner.get() == object.thread().id())
}

impl Locks for PlainMonitors {
    #[inline]
    // ANCHOR: try_enter
    fn try_enter(&self, object: Ref<'_>) -> bool {
        let fresh = || (!self.0.is_crowded()).then(|| self.inflate(object));
        let Some(monitor) = Monitor::of(object).or_else(fresh) else { return false };
        let thread = object.thread().id();
        if monitor.owner.get() == thread {
            monitor.recursions.store(monitor.recursions.load(Relaxed) + 1, Relaxed);
            return true;
        }
        monitor.owner.try_acquire(thread)
    }
    // ANCHOR_END: try_enter

    fn enter(&self, t: &mut Thread, object: Handle) {
        if !self.try_enter(t.object(object)) {
            self.0.make_room(t);
            self.inflate(t.object(object)).acquire(t);
        }
    }

    #[inline]
    fn exit(&self, object: Ref<'_>) -> bool {
        let Some(monitor) = held(object) else { return false };
        match monitor.recursions.load(Relaxed) {
            0 => monitor.release(),
            more => monitor.recursions.store(more - 1, Relaxed),
        }
        true
    }

    fn holds(&self, object: Ref<'_>) -> bool {
        held(object).is_some()
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        let monitor = held(t.object(object)).expect("the caller holds the lock");
        monitor.wait(t, timeout, |t, is_called| {
            t.sleep_until(timeout, is_called);
            monitor.acquire(t);
        })
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        held(object).expect("the caller holds the lock").notify(object.thread(), count);
    }

    fn clean(&self, world: &World<'_>) {
        self.0.deflate(world, LockState::Unlocked);
    }

    fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.0.roots(visit);
    }
}
