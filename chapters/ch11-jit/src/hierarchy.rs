//! Which methods have been overridden, and which code has assumed that one has not.
//!
//! Invariant: such code is broken before the class that overrides the method can have an instance.

use std::sync::{Arc, Weak};

use ch03_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::jit::Jit;
use crate::runtime::compiled::Compiled;

/// The state of the class hierarchy, so far as the compiler cares.
#[derive(Default)]
pub(crate) struct Hierarchy {
    overridden: FxHashSet<MethodRef>,
    dependents: FxHashMap<MethodRef, Vec<Weak<Compiled>>>,
}

impl Hierarchy {
    pub(crate) fn is_overridden(&self, method: MethodRef) -> bool {
        self.overridden.contains(&method)
    }

    /// Records what some code assumes. The caller has checked that it is still so.
    pub(crate) fn add(&mut self, compiled: &Arc<Compiled>) {
        for &method in &compiled.needs.leaves {
            let dependents = self.dependents.entry(method).or_default();
            dependents.retain(|other| other.strong_count() > 0);
            dependents.push(Arc::downgrade(compiled));
        }
    }

    pub(crate) fn forget(&mut self, is_dead: impl Fn(LoaderRef) -> bool) {
        self.overridden.retain(|method| !is_dead(method.class.loader));
        self.dependents.retain(|method, _| !is_dead(method.class.loader));
    }
}

/// The methods in its superclass's vtable that a class replaces.
fn overridden_by(class: ClassRef) -> impl Iterator<Item = MethodRef> {
    let inherited =
        (0..).map_while(move |slot| class.superclass?.virtual_method(slot).zip(Some(slot)));
    inherited
        .filter(move |&(method, slot)| class.virtual_method(slot) != Some(method))
        .map(|it| it.0)
}

impl Jit {
    // ANCHOR: linking
    /// Takes account of a new class.
    pub(crate) fn linking(&self, t: &mut Thread, class: ClassRef) {
        let is_assumed = {
            let mut hierarchy = self.hierarchy.lock();
            hierarchy.overridden.extend(overridden_by(class));
            !hierarchy.dependents.is_empty()
                && overridden_by(class).any(|it| hierarchy.dependents.contains_key(&it))
        };
        // With the world stopped, every compiled frame is at a call, and will look before going on.
        is_assumed.then(|| {
            t.stop_the_world(|world| {
                let mut hierarchy = self.hierarchy.lock();
                let broken = overridden_by(class).filter_map(|it| hierarchy.dependents.remove(&it));
                for compiled in broken.flatten().filter_map(|it| it.upgrade()) {
                    compiled.break_assumptions();
                    self.registry().lock().withdraw(world.current().vm, &compiled);
                }
            })
        });
    }
    // ANCHOR_END: linking
}
