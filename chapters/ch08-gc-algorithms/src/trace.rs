//! Finding what is alive: the roots, whatever they refer to, and so on until nothing is new.
//!
//! In the usual picture an object is *white* until it is found, *grey* until its own references
//! have been followed, and then *black*. Collectors differ in how they record the colours, and in
//! whether finding an object moves it. That part is a [`Tracer`]; the rest is a [`Trace`].

use ch03_runtime::thread::World;
use ch03_runtime::{Oop, Slot, Thread};

use crate::reference::{References, SoftPolicy};
use crate::unload::{self, Loaders};

/// One collector's way of keeping objects, for the length of one collection.
///
/// # Safety
/// Each `Oop` that these methods return must lead to a whole object until the trace has ended.
// ANCHOR: tracer
pub unsafe trait Tracer: Sized {
    /// Turns an object grey if it is white, and returns where it now is.
    ///
    /// # Safety
    /// `object` must have been current when the world stopped, or have come from this tracer.
    unsafe fn keep(&mut self, object: Oop) -> Oop;

    /// Where an object now is, or `None` if it is still white.
    ///
    /// # Safety
    /// As for [`Tracer::keep`].
    unsafe fn survivor(&self, object: Oop) -> Option<Oop>;

    /// Turns some grey object black and returns it, unless none is left.
    fn next_grey(&mut self) -> Option<Oop>;

    /// Hears that a slot has been followed, and now leads to `target`.
    #[inline(always)]
    fn followed(&mut self, _slot: &Slot, _target: Oop) {}

    /// Follows a slot of an object: now, or else before `next_grey` says that nothing is left.
    ///
    /// # Safety
    /// The object must stay where it is until then.
    #[inline(always)]
    unsafe fn follow_soon(&mut self, slot: &Slot) {
        follow(self, slot);
    }
}
// ANCHOR_END: tracer

/// The part of a trace that is the same for every collector.
#[derive(Clone)]
pub struct Trace {
    references: References,
    /// Whether loaders may die. If so, an object keeps its class's loader alive.
    unloads: bool,
}

impl Trace {
    /// Starts a trace. Call this before anything has moved.
    pub fn new(t: &Thread, policy: SoftPolicy, unloads: bool) -> Trace {
        Trace { references: References::new(t, policy), unloads }
    }

    // ANCHOR: run
    /// Keeps every object that is alive, and brings every root and every kept object up to date.
    pub fn run(mut self, world: &World<'_>, tracer: &mut impl Tracer) {
        self.roots(world, tracer);
        self.drain(tracer);
        self.finish(world, tracer);
    }
    // ANCHOR_END: run

    // ANCHOR: roots
    /// Turns grey the objects that the roots refer to.
    pub fn roots(&self, world: &World<'_>, tracer: &mut impl Tracer) {
        if !self.unloads {
            return world.roots(&mut |slot| follow(tracer, slot));
        }
        world.permanent_roots(&mut |slot| follow(tracer, slot));
        unload::keep_running_loaders(world, tracer);
    }
    // ANCHOR_END: roots

    // ANCHOR: drain
    /// Follows references until no object is grey.
    pub fn drain(&mut self, tracer: &mut impl Tracer) {
        while let Some(object) = tracer.next_grey() {
            // SAFETY: the tracer promises a whole object.
            unsafe {
                let weak = self.references.discover(tracer, object);
                self.scan_except(tracer, object, weak);
            }
        }
    }
    // ANCHOR_END: drain

    /// Follows every reference of an object that the tracer has not handed out, weak or not.
    ///
    /// # Safety
    /// The object must be whole, and the trace must not move it.
    pub unsafe fn scan(&self, tracer: &mut impl Tracer, object: Oop) {
        // SAFETY: the caller's promise.
        unsafe { self.scan_except(tracer, object, std::ptr::null()) };
    }

    #[inline(always)]
    // ANCHOR: scan
    unsafe fn scan_except(&self, tracer: &mut impl Tracer, object: Oop, weak: *const Slot) {
        // SAFETY: the caller promises a whole object.
        unsafe {
            if self.unloads && object.class().is_mortal {
                unload::keep_loader(tracer, object.class().loader);
            }
            object.for_each_slot(|slot| {
                if !std::ptr::eq(slot, weak) {
                    tracer.follow_soon(slot);
                }
            });
        }
    }
    // ANCHOR_END: scan

    /// Follows one slot of a kept object once more, unless it is the one that keeps nothing alive.
    ///
    /// # Safety
    /// As for [`Trace::scan`].
    #[inline]
    pub unsafe fn rescan(&mut self, tracer: &mut impl Tracer, object: Oop, slot: &Slot) {
        // SAFETY: the caller's promise.
        if !std::ptr::eq(slot, unsafe { self.references.discover(tracer, object) }) {
            follow(tracer, slot);
        }
    }

    /// A trace for one of several threads, which has found nothing yet.
    pub fn fork(&self) -> Trace {
        Trace { references: self.references.fork(), unloads: self.unloads }
    }

    /// Takes over what a [fork](Trace::fork) has found.
    pub fn join(&mut self, fork: Trace) {
        self.references.absorb(fork.references);
    }

    /// With all that is strongly alive known, decides the fate of references, weak roots and
    /// loaders. After this, no dead object may be looked at: its class may be gone.
    pub fn finish<T: Tracer>(mut self, world: &World<'_>, tracer: &mut T) {
        // ANCHOR: finish
        let mut loaders = Loaders::new(world, self.unloads);
        let mut complete = |trace: &mut Trace, tracer: &mut T| {
            trace.drain(tracer);
            while loaders.follow_the_living(tracer) {
                trace.drain(tracer);
            }
        };
        complete(&mut self, tracer);
        self.references.clear_soft_and_weak(tracer);
        self.references.revive_for_finalizers(tracer);
        complete(&mut self, tracer);
        self.references.clear_the_rest(world.current(), tracer);
        world.weak_roots(&mut |slot| {
            if !update(tracer, slot) {
                // SAFETY: null suits every slot.
                unsafe { slot.store(None) };
            }
        });
        // SAFETY: the trace is complete, and has found nothing that needs these loaders.
        unsafe { loaders.unload_the_dead(world) };
        // ANCHOR_END: finish
    }
}

/// Keeps the object in a slot.
#[inline(always)]
// ANCHOR: follow
pub fn follow(tracer: &mut impl Tracer, slot: &Slot) {
    let Some(object) = slot.load() else { return };
    // SAFETY: a slot holds what it held when the world stopped, or what the tracer gave it.
    unsafe {
        let kept = tracer.keep(object);
        // A tracer that moves nothing must write nothing, as the program may be running.
        if kept != object {
            slot.store(Some(kept));
        }
        tracer.followed(slot, kept);
    }
}
// ANCHOR_END: follow

/// Brings a slot up to date without keeping its object. It returns false if that is white.
#[inline]
pub(crate) fn update(tracer: &impl Tracer, slot: &Slot) -> bool {
    // SAFETY: as in `follow`.
    slot.load().is_none_or(|object| unsafe {
        tracer.survivor(object).map(|moved| slot.store(Some(moved))).is_some()
    })
}
