//! `java.lang.ref.Reference`: the one kind of object with a field that keeps nothing alive.
//!
//! The trace *discovers* each reference and passes over its `referent`. Once we know what is alive
//! without them, we *settle* the references from the strongest kind to the weakest, and hand those
//! that have lost their object to the library's Reference Handler thread.

use std::sync::atomic::Ordering::Relaxed;
use std::{mem, ptr};

use ch03_runtime::class::ReferenceKind;
use ch03_runtime::heap::{Primitive, dirty_card};
use ch03_runtime::prelude::*;
use ch03_runtime::{Oop, Slot};

use crate::SOFT_REF_LRU_POLICY_MS_PER_MB;
use crate::trace::{Tracer, follow, update};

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

/// Where a reference keeps its parts. Until the class is loaded, there are no references.
#[derive(Clone, Copy)]
struct Offsets {
    referent: usize,
    next: usize,
    discovered: usize,
    timestamp: usize,
}

/// The references that one collection has discovered.
///
/// Invariant: each is whole, and stays where it is until the collection ends. One that has been
/// scanned again may be listed twice.
#[derive(Clone)]
pub(crate) struct References {
    offsets: Offsets,
    /// A soft reference that was last used at this time or later keeps its object.
    recent: i64,
    /// Whether we are tracing from revived objects. What they can reach, they reach strongly.
    is_reviving: bool,
    discovered: [Vec<Oop>; 4],
    /// Those that Java is to be told of.
    pending: Vec<Oop>,
}

/// The mirror of `SoftReference`, which holds the clock, once the class is in use.
fn clock_holder(t: &Thread) -> Option<Ref<'_>> {
    CLOCK.find(t)?.class.existing_mirror()?.get(t)
}

/// One field of a discovered reference.
fn slot<'a>(reference: Oop, offset: usize) -> &'a Slot {
    // SAFETY: by the invariant, and every offset that is passed is that of a reference field.
    unsafe { reference.part(offset) }
}

/// Changes such a field. The reference may be old and the value young, so the card must say so.
fn write(reference: Oop, offset: usize, value: Option<Oop>) {
    // SAFETY: callers pass null or a kept object.
    unsafe { slot(reference, offset).store(value) };
    dirty_card(slot(reference, offset));
}

impl References {
    pub(crate) fn new(t: &Thread, policy: SoftPolicy) -> Self {
        // ANCHOR: patience
        let recent = match policy {
            SoftPolicy::ClearAll => i64::MAX,
            SoftPolicy::ClearIdle { room } => {
                let patience = (room >> 20).saturating_mul(SOFT_REF_LRU_POLICY_MS_PER_MB.get());
                let clock = clock_holder(t).map_or(0, |holder| holder.get(&CLOCK));
                clock.saturating_sub_unsigned(patience as u64)
            }
        };
        // ANCHOR_END: patience
        let offset = |field: Option<FieldRef>| field.map_or(0, |field| field.offset as usize);
        let offsets = Offsets {
            referent: offset(REFERENT.find(t)),
            next: offset(NEXT.find(t)),
            discovered: offset(DISCOVERED.find(t)),
            timestamp: offset(TIMESTAMP.find(t)),
        };
        References {
            offsets,
            recent,
            is_reviving: false,
            discovered: Default::default(),
            pending: Vec::new(),
        }
    }

    pub(crate) fn fork(&self) -> References {
        References { discovered: Default::default(), pending: Vec::new(), ..*self }
    }

    pub(crate) fn absorb(&mut self, fork: References) {
        self.discovered.iter_mut().zip(fork.discovered).for_each(|(ours, more)| ours.extend(more));
    }

    /// If a kept object is a reference that may have to be cleared, notes it and returns the slot
    /// that the trace must not follow. Otherwise it returns null.
    ///
    /// # Safety
    /// The object must have come from the tracer.
    #[inline(always)]
    // ANCHOR: discover
    pub(crate) unsafe fn discover(&mut self, tracer: &impl Tracer, object: Oop) -> *const Slot {
        // SAFETY: the tracer promises a whole object.
        match unsafe { object.class() }.reference_kind {
            Some(kind) if self.is_in_doubt(tracer, object, kind) => {
                self.discovered[kind as usize].push(object);
                slot(object, self.offsets.referent)
            }
            _ => ptr::null(),
        }
    }
    // ANCHOR_END: discover

    fn is_in_doubt(&self, tracer: &impl Tracer, reference: Oop, kind: ReferenceKind) -> bool {
        let Offsets { referent, next, timestamp, .. } = self.offsets;
        // SAFETY: the referent is as the trace found it, and a soft reference has a timestamp.
        unsafe {
            referent != 0
                && !self.is_reviving
                && slot(reference, referent).load().is_some_and(|it| tracer.survivor(it).is_none())
                && match kind {
                    ReferenceKind::Soft => {
                        timestamp != 0
                            && i64::load(reference.part(timestamp), Relaxed) < self.recent
                    }
                    // It keeps its object for `finalize`, so only `next` shows that it has had its turn.
                    ReferenceKind::Final => slot(reference, next).load().is_none(),
                    ReferenceKind::Weak | ReferenceKind::Phantom => true,
                }
        }
    }

    // ANCHOR: clear
    /// Takes the references of one kind, updates those whose objects are alive, and returns the rest.
    fn take_dead(&mut self, tracer: &impl Tracer, kind: ReferenceKind) -> Vec<Oop> {
        let mut references = mem::take(&mut self.discovered[kind as usize]);
        references.retain(|&reference| {
            let referent = slot(reference, self.offsets.referent);
            dirty_card(referent);
            !update(tracer, referent)
        });
        references
    }

    fn clear_dead(&mut self, tracer: &impl Tracer, kind: ReferenceKind) {
        for reference in self.take_dead(tracer, kind) {
            if slot(reference, self.offsets.referent).load().is_some() {
                write(reference, self.offsets.referent, None);
                self.pending.push(reference);
            }
        }
    }
    // ANCHOR_END: clear

    /// The first step of settling. No object may be grey.
    pub(crate) fn clear_soft_and_weak(&mut self, tracer: &impl Tracer) {
        self.clear_dead(tracer, ReferenceKind::Soft);
        self.clear_dead(tracer, ReferenceKind::Weak);
    }

    // ANCHOR: revive
    /// The second step: turns grey the dead objects that have a `finalize` to run. We choose them
    /// all before reviving any, since one may refer to another.
    pub(crate) fn revive_for_finalizers(&mut self, tracer: &mut impl Tracer) {
        for reference in self.take_dead(tracer, ReferenceKind::Final) {
            if slot(reference, self.offsets.next).load().is_none() {
                follow(tracer, slot(reference, self.offsets.referent));
                write(reference, self.offsets.next, Some(reference));
                self.pending.push(reference);
            }
        }
        self.is_reviving = true;
    }
    // ANCHOR_END: revive

    /// The last step, once what the revived objects refer to has been kept too. It puts the
    /// references on the pending list, and wakes the thread that takes them to their queues.
    pub(crate) fn clear_the_rest(mut self, t: &Thread, tracer: &impl Tracer) {
        self.clear_dead(tracer, ReferenceKind::Phantom);
        let list = &t.vm.pending_references;
        for &reference in &self.pending {
            write(reference, self.offsets.discovered, list.head.load());
            // SAFETY: the list is a root, and the reference has been kept.
            unsafe { list.head.store(Some(reference)) };
        }
        if !self.pending.is_empty() {
            list.signal.unpark();
        }
        if let Some(holder) = clock_holder(t) {
            holder.set(&CLOCK, t.vm.started.elapsed().as_millis() as i64);
        }
    }
}
