//! # A deadlock that did not happen (stretch, about 30 minutes)
//!
//! The race detector finds races that did no harm in this run. Do the same for deadlocks. Each time a
//! thread wants a lock, you are shown its lock stack. Keep a graph of which locks have been taken under
//! which, and record an inversion when a *new* edge closes a cycle, of any length. The last test runs Java
//! on your checker.
//!
//! - Read:  book/src/ch10/using.md
//! - Tests: tests/05_lock_order.rs
//! - Run:   cargo learn lock_order
//! - Stuck: cargo learn hint lock_order

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use ch03_runtime::Slot;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Locks;
use ch03_runtime::thread::World;
use ch10_jmm::locks::ThinLocks;
use parking_lot::Mutex;

/// The order in which locks have been taken. A lock is known by the name of its object's class.
#[derive(Default)]
pub struct Order {
    /// For each lock, those that have been taken while it was held.
    pub after: HashMap<String, BTreeSet<String>>,
    /// Each `(held, wanted)` that went against the order so far, and so closed a cycle.
    pub inversions: BTreeSet<(String, String)>,
}

impl Order {
    /// Notes that a thread which holds these locks wants another. If it holds that one already it
    /// cannot be made to wait, and there is nothing to note.
    pub fn note(&mut self, held: &[String], wanted: &str) {
        todo!("note that {wanted} comes after {held:?}")
    }
}

/// The chapter's locks, which tell an [`Order`] about the objects of the program's own classes.
pub struct Checked(pub ThinLocks, pub Arc<Mutex<Order>>);

impl Checked {
    fn wants(&self, object: Ref<'_>) {
        let name = |it: Ref<'_>| (!it.class().loader.is_boot()).then(|| it.class().to_string());
        if let Some(wanted) = name(object) {
            let t = object.thread();
            let held: Vec<_> = t.held.objects(t).into_iter().filter_map(name).collect();
            self.1.lock().note(&held, &wanted);
        }
    }
}

impl Locks for Checked {
    fn try_enter(&self, object: Ref<'_>) -> bool {
        self.wants(object);
        self.0.try_enter(object)
    }

    fn enter(&self, t: &mut Thread, object: Handle) {
        self.wants(t.object(object));
        self.0.enter(t, object);
    }

    fn exit(&self, object: Ref<'_>) -> bool {
        self.0.exit(object)
    }

    fn holds(&self, object: Ref<'_>) -> bool {
        self.0.holds(object)
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        self.0.wait(t, object, timeout)
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        self.0.notify(object, count);
    }

    fn clean(&self, world: &World<'_>) {
        self.0.clean(world);
    }

    fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.0.roots(visit);
    }
}

#[path = "tests/05_lock_order.rs"]
mod tests;
