//! A loader's memory: the class that it gave for each name.
//!
//! Invariant: an entry never changes. Whatever `loadClass` might answer next time, the VM will
//! not ask it again, so a name means one class to a loader for ever.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// The classes of which one loader is an initiating loader (JVMS 5.3), less arrays.
///
/// It is the defining loader of those whose [`loader`](crate::LoadedClass::loader) is itself.
/// The host must keep the others alive for as long as this loader lives.
// ANCHOR: dictionary
pub struct Dictionary<C> {
    classes: RwLock<FxHashMap<Box<str>, C>>,
}

impl<C: Clone> Dictionary<C> {
    /// The class recorded under `name`. This is `ClassLoader.findLoadedClass`.
    pub fn get(&self, name: &str) -> Option<C> {
        self.classes.read().unwrap_or_else(PoisonError::into_inner).get(name).cloned()
    }
    // ANCHOR_END: dictionary

    /// A copy of the entries, in no useful order.
    pub fn classes(&self) -> Vec<C> {
        self.classes.read().unwrap_or_else(PoisonError::into_inner).values().cloned().collect()
    }

    /// Adds an entry. Only the constraint table calls this, under its lock.
    pub(crate) fn insert(&self, name: &str, class: C) {
        self.classes.write().unwrap_or_else(PoisonError::into_inner).insert(name.into(), class);
    }
}

impl<C> Default for Dictionary<C> {
    fn default() -> Self {
        Dictionary { classes: RwLock::default() }
    }
}
