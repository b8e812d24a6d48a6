//! Which class loaders are alive?
//!
//! A class cannot go while its loader could be asked for it again, so classes are unloaded a
//! loader at a time. A loader is alive if its `ClassLoader` object is. Java's own fields keep that
//! alive from each `Class`; we add the edges that are in no field: from an instance, from a running
//! method, and from a loader that has borrowed one of its classes.

use ch03_runtime::LoaderRef;
use ch03_runtime::thread::World;

use crate::trace::{Tracer, follow, update};

/// Keeps a loader's object, and so the loader.
#[inline]
pub(crate) fn keep_loader(tracer: &mut impl Tracer, loader: LoaderRef) {
    if let Some(root) = loader.object_root {
        follow(tracer, &root);
    }
}

/// Keeps the loader of every method that is on a stack.
pub(crate) fn keep_running_loaders(world: &World<'_>, tracer: &mut impl Tracer) {
    for thread in world.threads() {
        thread.running_loaders(|loader| {
            if loader.is_mortal {
                keep_loader(tracer, loader);
            }
        });
    }
}

/// The loaders that have not been shown to be alive.
pub(crate) struct Loaders(Vec<LoaderRef>);

impl Loaders {
    pub(crate) fn new(world: &World<'_>, unloads: bool) -> Loaders {
        Loaders(if unloads { world.mortal_loaders() } else { Vec::new() })
    }

    // ANCHOR: living
    /// Follows the roots of the loaders whose objects have been kept since the last call, and says
    /// whether there were any.
    pub(crate) fn follow_the_living(&mut self, tracer: &mut impl Tracer) -> bool {
        let is_alive =
            |it: &mut LoaderRef| it.object_root.is_some_and(|root| update(tracer, &root));
        let living: Vec<_> = self.0.extract_if(.., is_alive).collect();
        for loader in &living {
            loader.roots.for_each(&mut |slot| follow(tracer, slot));
            let borrowed = loader.dictionary.classes().into_iter().filter(|class| class.is_mortal);
            borrowed.for_each(|class| keep_loader(tracer, class.loader));
        }
        !living.is_empty()
    }
    // ANCHOR_END: living

    /// # Safety
    /// The trace must be complete.
    pub(crate) unsafe fn unload_the_dead(self, world: &World<'_>) {
        // SAFETY: every way of needing a loader is one of the edges above.
        unsafe { world.unload(&self.0) };
    }
}
