//! Finding what is alive: the roots, whatever they refer to, and so on until nothing is new.
//!
//! In the usual picture an object is *white* until it is found, *grey* until its own references
//! have been followed, and then *black*. Collectors differ in how they record the colours, and in
//! whether finding an object moves it. That part is a [`Tracer`]; the rest is here.

use ch03_runtime::thread::World;
use ch03_runtime::{Oop, Slot};

use crate::reference::{References, SoftPolicy};

/// One collector's way of keeping objects, for the length of one collection.
///
/// # Safety
/// Each `Oop` that these methods return must lead to a whole object until the trace has ended.
pub unsafe trait Tracer {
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
}

/// Keeps every object that is alive, and brings every root and every kept object up to date.
pub fn trace(world: &World<'_>, tracer: &mut impl Tracer, policy: SoftPolicy) {
    let mut references = References::new(world.current(), policy);
    world.roots(&mut |slot| follow(tracer, slot));
    drain(tracer, |object| references.discover(object));
    references.settle(tracer);
    world.weak_roots(&mut |slot| {
        if !update(tracer, slot) {
            // SAFETY: null suits every slot.
            unsafe { slot.store(None) };
        }
    });
}

/// Keeps the object in a slot.
#[inline(always)]
pub(crate) fn follow(tracer: &mut impl Tracer, slot: &Slot) {
    if let Some(object) = slot.load() {
        // SAFETY: a slot holds what it held when the world stopped, or what the tracer gave it.
        unsafe { slot.store(Some(tracer.keep(object))) };
    }
}

/// Brings a slot up to date without keeping its object. It returns false if that is white.
pub(crate) fn update(tracer: &impl Tracer, slot: &Slot) -> bool {
    // SAFETY: as in `follow`.
    slot.load().is_none_or(|object| unsafe {
        tracer.survivor(object).map(|moved| slot.store(Some(moved))).is_some()
    })
}

/// Follows references until no object is grey. `weak_slot` may excuse one slot of each object.
pub(crate) fn drain(tracer: &mut impl Tracer, mut weak_slot: impl FnMut(Oop) -> *const Slot) {
    while let Some(object) = tracer.next_grey() {
        let excused = weak_slot(object);
        let visit = |slot: &Slot| {
            if !std::ptr::eq(slot, excused) {
                follow(tracer, slot);
            }
        };
        // SAFETY: the tracer promises a whole object.
        unsafe { object.for_each_slot(visit) };
    }
}
