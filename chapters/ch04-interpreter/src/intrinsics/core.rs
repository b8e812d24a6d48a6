//! Intrinsics for objects, classes, arrays and threads.

use std::mem::MaybeUninit;

use ch03_runtime::prelude::*;

use super::{Table, intrinsics};

/// A class's mirror, if it has one already. Making one would allocate.
fn mirror(t: &Thread, class: ClassRef) -> Option<Ref<'_>> {
    class.existing_mirror()?.get(t)
}

fn within(index: i32, length: i32) -> Option<i32> {
    (0..length).contains(&index).then_some(index)
}

/// The clock of `System.nanoTime`, which is the one that the library's C code uses too.
fn nano_time() -> i64 {
    let mut now = MaybeUninit::<libc::timespec>::uninit();
    // SAFETY: Linux always has this clock, so the call fills in `now`.
    let now = unsafe {
        libc::clock_gettime(libc::CLOCK_MONOTONIC, now.as_mut_ptr());
        now.assume_init()
    };
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

pub(super) fn add(table: &mut Table) {
    intrinsics! { table, "java/lang/Object";
        "getClass" => |t, this: Ref| -> Ref { mirror(t, this.class()) }
        "hashCode" => |_, this: Ref| -> i32 { Some(this.identity_hash()) }
    }
    // ANCHOR: system
    intrinsics! { table, "java/lang/System";
        "identityHashCode" => |_, it: Option<Ref>| -> i32 { Some(it.map_or(0, Ref::identity_hash)) }
        "nanoTime" => |_| -> i64 { Some(nano_time()) }
        "arraycopy" => |_, source: Ref, from: i32, target: Ref, to: i32, count: i32| -> () {
            // A negative number turns into one that no array has room for.
            source.try_copy(from as usize, target, to as usize, count as usize)
        }
    }
    // ANCHOR_END: system
    intrinsics! { table, "java/lang/Class";
        "isInstance" => |_, this: Ref, object: Option<Ref>| -> bool {
            let class = this.mirrored()?;
            Some(object.is_some_and(|object| object.class().is_subtype_of(class)))
        }
        "cast" => |_, this: Ref, object: Ref| -> Ref {
            object.class().is_subtype_of(this.mirrored()?).then_some(object)
        }
        "isAssignableFrom" => |_, this: Ref, other: Ref| -> bool {
            Some(other.mirrored()?.is_subtype_of(this.mirrored()?))
        }
        "isArray" => |_, this: Ref| -> bool { Some(this.mirrored()?.is_array()) }
        "isPrimitive" => |_, this: Ref| -> bool { Some(this.mirrored()?.is_primitive()) }
        "isInterface" => |_, this: Ref| -> bool { Some(this.mirrored()?.is_interface()) }
        "getSuperclass" => |t, this: Ref| -> Ref {
            mirror(t, this.mirrored().filter(|class| !class.is_interface())?.superclass?)
        }
    }
    intrinsics! { table, "java/lang/reflect/Array";
        "newArray" => |t, component: Ref, length: i32| -> Ref {
            let array = t.tlab.array(component.mirrored()?.existing_array()?, length as u32);
            // SAFETY: it was made a moment ago.
            unsafe { Ref::from_bits(t, ch03_runtime::Oop::encode(array)) }
        }
    }
    intrinsics! { table, "java/lang/Thread";
        "currentThread" => |t| -> Option<Ref> { Some(t.java_thread()) }
        "currentCarrierThread" => |t| -> Option<Ref> { Some(t.java_thread()) }
    }
    intrinsics! { table, "java/util/Objects";
        "checkIndex(II)I" => |_, index: i32, length: i32| -> i32 { within(index, length) }
    }
    intrinsics! { table, "jdk/internal/util/Preconditions";
        "checkIndex" => |_, index: i32, length: i32, _error: Option<Ref>| -> i32 {
            within(index, length)
        }
    }
}
