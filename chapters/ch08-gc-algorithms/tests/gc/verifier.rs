//! The verifier must name the very reference that has been spoilt.

use ch03_runtime::heap::{self, ARRAY_HEADER_SIZE};
use ch03_runtime::prelude::*;
use ch03_runtime::{Oop, Slot};
use ch08_gc_algorithms::VERIFY_BEFORE_GC;
use ch08_gc_algorithms::verify::verify;
use jdk_samples::{isolated, isolated_output};
use pretty_assertions::assert_eq;

use crate::{collect, objects, with_collector};

static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");

/// Points a slot at `address` while `look` runs.
fn while_spoilt<R>(slot: *const Slot, address: usize, look: impl FnOnce() -> R) -> R {
    // SAFETY: the slot is put right before anything but the verifier has followed it.
    unsafe {
        let good = (*slot).load();
        (*slot).store(Oop::at(address));
        let seen = look();
        (*slot).store(good);
        seen
    }
}

fn slot_of(t: &Thread, object: Handle, offset: usize) -> *const Slot {
    (t.object(object).oop().address() + offset) as *const Slot
}

#[test]
fn each_kind_of_bad_reference_is_named() {
    isolated(|| {
        with_collector(ch03_runtime::vm(), |t| {
            let (array, string) = (objects(t, 30)?, t.new_string("text")?);
            let [at_array, at_string] = [array, string].map(|it| t.object(it).oop().address());
            let element = slot_of(t, array, ARRAY_HEADER_SIZE + 4 * 3);
            let field = slot_of(t, string, VALUE.find(t).unwrap().offset as usize);
            let root = t.vm.boot_loader.roots.add(None).as_ptr();
            let used = heap::RANGE.start..heap::RANGE.start + t.vm.collector.usage().used;
            let mut check = || t.stop_the_world(|world| verify(world, std::slice::from_ref(&used)));
            assert!(check().unwrap() >= 3);

            for (slot, address, holder, problem) in [
                (
                    element,
                    used.end,
                    format!("element 3 of the [Ljava.lang.Object; at {at_array:#x}"),
                    "is outside the part of the heap that is in use",
                ),
                (
                    field,
                    at_array + 16,
                    format!(
                        "field java.lang.String.value of the java.lang.String at {at_string:#x}"
                    ),
                    "is in the middle of another object",
                ),
                (root, at_string + 64, "a loader's root".into(), "has no class in its header"),
            ] {
                let fault = while_spoilt(slot, address, &mut check).unwrap_err();
                assert_eq!(
                    (fault.holder, fault.address, fault.problem),
                    (holder, address, problem)
                );
            }
            Ok(())
        });
    });
}

#[test]
fn the_flag_stops_a_collection_that_would_follow_one() {
    let output = isolated_output(|| {
        VERIFY_BEFORE_GC.set(true);
        with_collector(ch03_runtime::vm(), |t| {
            let array = objects(t, 1)?;
            let stale = t.object(array).oop().address();
            collect(t);
            while_spoilt(slot_of(t, array, ARRAY_HEADER_SIZE), stale, || collect(t));
            Ok(())
        });
    });
    let expected = "the heap is corrupt before GC(1): element 0 of the [Ljava.lang.Object; at 0x";
    assert!(output.stderr.contains(expected), "{output}");
}
