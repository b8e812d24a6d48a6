//! The locks that one thread holds, in the order in which it took them.
//!
//! Chapter 10's locks keep it, and it is here so that they can reach it with no search, and so
//! that the collector sees it. Plain monitors leave it empty.

use std::cell::UnsafeCell;

use crate::{Ref, Slot, Thread};

// ANCHOR: stack
/// One entry for each `monitorenter` that has yet to meet its `monitorexit`.
#[derive(Default)]
pub struct LockStack(UnsafeCell<Vec<Hold>>);

struct Hold {
    object: Slot,
    /// Whether ending this hold must unlock the object. That is so for one hold on it at most.
    must_unlock: bool,
}
// ANCHOR_END: stack

impl Hold {
    #[inline]
    fn is_on(&self, object: Ref<'_>) -> bool {
        self.object.load() == Some(object.oop())
    }
}

impl LockStack {
    #[inline]
    fn with<R>(&self, action: impl FnOnce(&mut Vec<Hold>) -> R) -> R {
        // SAFETY: only the owning thread gets here, or another while that one is stopped, and no
        // action comes back to the stack.
        action(unsafe { &mut *self.0.get() })
    }

    /// Adds a hold.
    #[inline]
    pub fn push(&self, object: Ref<'_>, must_unlock: bool) {
        self.with(|holds| holds.push(Hold { object: Slot::new(object), must_unlock }));
    }

    /// Ends the latest hold on an object, if there is one, and says whether to unlock the object.
    #[inline]
    pub fn pop(&self, object: Ref<'_>) -> Option<bool> {
        self.with(|holds| match holds.pop_if(|top| top.is_on(object)) {
            Some(top) => Some(top.must_unlock),
            None => remove_buried(holds, object),
        })
    }

    /// Whether there is a hold on an object.
    pub fn contains(&self, object: Ref<'_>) -> bool {
        self.with(|holds| holds.iter().rev().any(|hold| hold.is_on(object)))
    }

    /// Makes the earliest hold on an object the one that unlocks it.
    pub fn require_unlock(&self, object: Ref<'_>) {
        self.with(|holds| {
            if let Some(earliest) = holds.iter_mut().find(|hold| hold.is_on(object)) {
                earliest.must_unlock = true;
            }
        });
    }

    /// The object of each hold, earliest first, as `t` sees it.
    pub fn objects<'t>(&self, t: &'t Thread) -> Vec<Ref<'t>> {
        self.with(|holds| holds.iter().filter_map(|hold| hold.object.get(t)).collect())
    }

    pub(super) fn roots(&self, mut visit: impl FnMut(&Slot)) {
        self.with(|holds| holds.iter().for_each(|hold| visit(&hold.object)));
    }
}

/// javac nests its locks, but JNI and hand-written bytecode may let go in any order.
#[cold]
fn remove_buried(holds: &mut Vec<Hold>, object: Ref<'_>) -> Option<bool> {
    let index = holds.iter().rposition(|hold| hold.is_on(object))?;
    Some(holds.remove(index).must_unlock)
}
