//! `java.lang.ref.Reference`: the one kind of object with a field that keeps nothing alive.
//!
//! The trace *discovers* each reference and passes over its `referent`. Once we know what is alive
//! without them, we *settle* the references from the strongest kind to the weakest, and hand those
//! that have lost their object to the library's Reference Handler thread.

use std::ptr;

use ch03_runtime::class::ReferenceKind;
use ch03_runtime::prelude::*;
use ch03_runtime::{Oop, Slot};

use crate::SOFT_REF_LRU_POLICY_MS_PER_MB;
use crate::trace::{Tracer, drain, follow, update};

const REFERENCE: &str = "java/lang/ref/Reference";
const SOFT_REFERENCE: &str = "java/lang/ref/SoftReference";
static REFERENT: KnownField<Handle> = KnownField::new(REFERENCE, "referent");
static NEXT: KnownField<Handle> = KnownField::new(REFERENCE, "next");
static DISCOVERED: KnownField<Handle> = KnownField::new(REFERENCE, "discovered");
/// The time of the last collection, which `SoftReference.get` copies into its `timestamp`.
static CLOCK: KnownField<i64> = KnownField::new(SOFT_REFERENCE, "clock");
static TIMESTAMP: KnownField<i64> = KnownField::new(SOFT_REFERENCE, "timestamp");

/// Which soft references to treat as weak. The others are as good as strong.
#[derive(Clone, Copy, Debug)]
pub enum SoftPolicy {
    /// Those that have lain unused for a while: the more room there is, the longer the while.
    ClearIdle {
        /// The bytes by which the heap's limit exceeded its contents after the last collection.
        room: usize,
    },
    /// All of them, because the alternative is an `OutOfMemoryError`.
    ClearAll,
}

/// The references that one collection has discovered.
pub(crate) struct References<'t> {
    t: &'t Thread,
    /// A soft reference that was last used at this time or later keeps its object.
    recent: i64,
    discovered: [Vec<Oop>; 4],
}

/// The mirror of `SoftReference`, which holds the clock, once the class is in use.
fn clock_holder(t: &Thread) -> Option<Ref<'_>> {
    CLOCK.find(t)?.class.existing_mirror()?.get(t)
}

impl<'t> References<'t> {
    /// Call this before anything has moved.
    pub(crate) fn new(t: &'t Thread, policy: SoftPolicy) -> Self {
        let recent = match policy {
            SoftPolicy::ClearAll => i64::MAX,
            SoftPolicy::ClearIdle { room } => {
                let patience = (room >> 20).saturating_mul(SOFT_REF_LRU_POLICY_MS_PER_MB.get());
                let clock = clock_holder(t).map_or(0, |holder| holder.get(&CLOCK));
                clock.saturating_sub_unsigned(patience as u64)
            }
        };
        References { t, recent, discovered: Default::default() }
    }

    /// One field of a reference that the tracer has kept.
    fn slot(&self, reference: Oop, field: &KnownField<Handle>) -> &'t Slot {
        let field = field.find(self.t).expect("every JDK's Reference has this field");
        // SAFETY: the object has that field, and does not move again in this trace.
        unsafe { reference.part(field.offset as usize) }
    }

    /// If a kept object is a reference that may have to be cleared, notes it and returns the slot
    /// that the trace must not follow. Otherwise it returns null.
    #[inline(always)]
    pub(crate) fn discover(&mut self, object: Oop) -> *const Slot {
        // SAFETY: the tracer promises a whole object.
        match unsafe { object.class() }.reference_kind {
            Some(kind) if self.is_active(object, kind) => {
                self.discovered[kind as usize].push(object);
                self.slot(object, &REFERENT)
            }
            _ => ptr::null(),
        }
    }

    fn is_active(&self, reference: Oop, kind: ReferenceKind) -> bool {
        // SAFETY: the tracer promises a whole object.
        let object = unsafe { Ref::from_bits(self.t, Oop::encode(Some(reference))) };
        self.slot(reference, &REFERENT).load().is_some()
            && match kind {
                ReferenceKind::Soft => object.is_some_and(|it| it.get(&TIMESTAMP) < self.recent),
                // It keeps its object for `finalize`, so only `next` shows that it has had its turn.
                ReferenceKind::Final => self.slot(reference, &NEXT).load().is_none(),
                ReferenceKind::Weak | ReferenceKind::Phantom => true,
            }
    }

    /// Decides the fate of every discovered reference. No object may be grey.
    pub(crate) fn settle(mut self, tracer: &mut impl Tracer) {
        let [soft, weak, finals, phantom] = std::mem::take(&mut self.discovered);
        let mut pending = self.clear_dead(tracer, [soft, weak].concat());

        // Choose all the objects to finalise before reviving any, since one may refer to another.
        let finalizable = self.dead_among(tracer, finals);
        for &reference in &finalizable {
            follow(tracer, self.slot(reference, &REFERENT));
            // SAFETY: `next` holds a reference, and this one is current.
            unsafe { self.slot(reference, &NEXT).store(Some(reference)) };
        }
        drain(tracer, |_| ptr::null());
        pending.extend(finalizable);

        pending.extend(self.clear_dead(tracer, phantom));
        self.hand_over(&pending);
        if let Some(holder) = clock_holder(self.t) {
            holder.set(&CLOCK, self.t.vm.started.elapsed().as_millis() as i64);
        }
    }

    /// Updates the references whose objects are alive, and returns the others.
    fn dead_among(&self, tracer: &impl Tracer, mut references: Vec<Oop>) -> Vec<Oop> {
        references.retain(|&reference| !update(tracer, self.slot(reference, &REFERENT)));
        references
    }

    fn clear_dead(&self, tracer: &impl Tracer, references: Vec<Oop>) -> Vec<Oop> {
        let dead = self.dead_among(tracer, references);
        // SAFETY: null suits every slot.
        dead.iter().for_each(|&it| unsafe { self.slot(it, &REFERENT).store(None) });
        dead
    }

    /// Puts references on the pending list, and wakes the thread that takes them to their queues.
    fn hand_over(&self, references: &[Oop]) {
        let list = &self.t.vm.pending_references;
        for &reference in references {
            // SAFETY: both slots hold references, and the list is a root, so it is up to date.
            unsafe {
                self.slot(reference, &DISCOVERED).store(list.head.load());
                list.head.store(Some(reference));
            }
        }
        if !references.is_empty() {
            list.signal.unpark();
        }
    }
}
