//! `java.lang.ref`: the library's end of weak references.
//!
//! A collector clears a reference and links it into the pending list. The library's Reference
//! Handler thread waits here for that list, and does the enqueuing and cleaning in Java.

use ch03_runtime::prelude::*;

const REFERENCE: &str = "java/lang/ref/Reference";
static REFERENT: KnownField<Handle> = KnownField::new(REFERENCE, "referent");

/// Every `ThreadLocal.get` calls `refersTo`, which is too often to go through libjava.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(REFERENCE, "refersTo0", refers_to).native(
        "java/lang/ref/PhantomReference",
        "refersTo0",
        refers_to,
    )
}

fn refers_to(t: &mut Thread, reference: Handle, object: Handle) -> Result<bool> {
    Ok(t.object(reference).follow(&REFERENT) == t.get(object))
}

fn any_pending(t: &Thread) -> bool {
    t.vm.pending_references.head.load().is_some()
}

exports! {
    /// `Reference.clear`.
    fn JVM_ReferenceClear(t, reference: Handle) {
        REFERENT.set(t, reference, Handle::NULL);
        Ok(())
    }

    /// Whether the Reference Handler has work to do.
    fn JVM_HasReferencePendingList(t) -> bool {
        Ok(any_pending(t))
    }

    // ANCHOR: wait
    /// Waits until the collector has cleared some references.
    fn JVM_WaitForReferencePendingList(t) {
        let pending = &t.vm.pending_references;
        while !any_pending(t) {
            t.blocking(|| pending.signal.park(None));
        }
        Ok(())
    }
    // ANCHOR_END: wait

    /// Takes the whole list. It grows only while the world is stopped, so this needs no lock.
    fn JVM_GetAndClearReferencePendingList(t) -> Handle {
        let head = &t.vm.pending_references.head;
        let first = head.get(t).into();
        // SAFETY: null suits any slot, and a root needs no barrier.
        unsafe { head.store(None) };
        Ok(first)
    }

    /// Whether `finalize` methods are run.
    fn JVM_IsFinalizationEnabled(t) -> bool {
        Ok(t.vm.finalization())
    }

    /// Hears that a `finalize` method has run, which only HotSpot's flight recorder cares about.
    fn JVM_ReportFinalizationComplete(_t, _object: Handle) {
        Ok(())
    }
}
