//! Intrinsics for `jdk.internal.misc.Unsafe`, on which all of `java.util.concurrent` stands.
//!
//! Each names a place by an object and an offset, or by null and an address. Nothing can check
//! that: like HotSpot, we trust the library, and the `SAFETY` comments here mean no more.

use std::sync::atomic::{AtomicI8, AtomicI16, AtomicI32, AtomicI64, AtomicU16};

use ch03_runtime::order::{OPAQUE, PLAIN, RELEASE_ACQUIRE, UPDATE, VOLATILE};
use ch03_runtime::prelude::*;

use super::{Table, intrinsics};

const UNSAFE: &str = "jdk/internal/misc/Unsafe";

/// The atomic at a place, if it is aligned and not in the lost part of a mapped file.
#[inline]
fn place<'t, T>(base: Option<Ref<'t>>, offset: i64) -> Option<&'t T> {
    let address = base.map_or(0, |object| object.oop().address()).wrapping_add(offset as usize);
    // SAFETY: the library vouches for the place.
    if base.is_none() && !unsafe { ch03_runtime::mapped::is_backed(address) } {
        return None;
    }
    let pointer = address as *const T;
    // SAFETY: the library vouches for the place.
    if pointer.is_aligned() { unsafe { pointer.as_ref() } } else { None }
}

pub(super) fn add(table: &mut Table) {
    macro_rules! numbers {
        ($($name:literal: $type:ty, $atomic:ty;)*) => {$(
            numbers!($name, $type, $atomic, "", "", PLAIN);
            numbers!($name, $type, $atomic, "Opaque", "Opaque", OPAQUE);
            numbers!($name, $type, $atomic, "Acquire", "Release", RELEASE_ACQUIRE);
            numbers!($name, $type, $atomic, "Volatile", "Volatile", VOLATILE);
        )*};
        ($name:literal, $type:ty, $atomic:ty, $get:literal, $put:literal, $mode:expr) => {
            intrinsics! { table, UNSAFE;
                concat!("get", $name, $get) => |_, _this: Ref, base: Option<Ref>, at: i64| -> $type {
                    Some(place::<$atomic>(base, at)?.load($mode.load))
                }
                concat!("put", $name, $put) =>
                    |_, _this: Ref, base: Option<Ref>, at: i64, value: $type| -> () {
                        place::<$atomic>(base, at).map(|place| place.store(value, $mode.store))
                    }
            }
        };
    }
    numbers! {
        "Byte": i8, AtomicI8;
        "Char": u16, AtomicU16;
        "Short": i16, AtomicI16;
        "Int": i32, AtomicI32;
        "Long": i64, AtomicI64;
    }

    macro_rules! updates {
        ($($name:literal: $type:ty, $atomic:ty;)*) => {$(
            intrinsics! { table, UNSAFE;
                concat!("compareAndSet", $name) =>
                    |_, _this: Ref, base: Option<Ref>, at: i64, old: $type, new: $type| -> bool {
                        Some(place::<$atomic>(base, at)?.compare_exchange(old, new, UPDATE, UPDATE).is_ok())
                    }
                concat!("getAndAdd", $name) =>
                    |_, _this: Ref, base: Option<Ref>, at: i64, amount: $type| -> $type {
                        Some(place::<$atomic>(base, at)?.fetch_add(amount, UPDATE))
                    }
            }
        )*};
    }
    updates! {
        "Int": i32, AtomicI32;
        "Long": i64, AtomicI64;
    }

    macro_rules! references {
        ($($get:literal, $put:literal, $mode:expr;)*) => {$(
            intrinsics! { table, UNSAFE;
                $get => |_, _this: Ref, base: Ref, at: i64| -> Option<Ref> {
                    // SAFETY: the library vouches for the place.
                    Some(unsafe { base.load_reference(at as usize, $mode.load) }.map(Ref::keep_alive))
                }
                $put => |_, _this: Ref, base: Ref, at: i64, value: Option<Ref>| -> () {
                    // SAFETY: the library vouches for the place and the value.
                    unsafe { base.store_reference(at as usize, value, $mode.store) };
                    Some(())
                }
            }
        )*};
    }
    references! {
        "getReference", "putReference", PLAIN;
        "getReferenceOpaque", "putReferenceOpaque", OPAQUE;
        "getReferenceAcquire", "putReferenceRelease", RELEASE_ACQUIRE;
        "getReferenceVolatile", "putReferenceVolatile", VOLATILE;
    }
    intrinsics! { table, UNSAFE;
        "compareAndSetReference" =>
            |_, _this: Ref, base: Ref, at: i64, old: Option<Ref>, new: Option<Ref>| -> bool {
                // SAFETY: the library vouches for the place and the value.
                Some(unsafe { base.compare_exchange_reference(at as usize, old, new) } == old)
            }
    }
}
