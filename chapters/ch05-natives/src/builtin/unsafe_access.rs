//! `Unsafe`'s loads, stores and atomic updates, on which all of `java.util.concurrent` stands.
//!
//! Each names its place as an object and an offset, or as null and an address. Nothing can be
//! checked: the class is the library's own, and its callers' word is all that we have.

use std::sync::atomic::{AtomicI32, AtomicI64, Ordering, fence};

use ch03_runtime::heap::{Primitive, Shared};
use ch03_runtime::order::{FULL_FENCE, LOAD_FENCE, PLAIN, STORE_FENCE, UPDATE, VOLATILE};
use ch03_runtime::prelude::*;
use ch03_runtime::{JavaType, Oop};

use super::UNSAFE;

// ANCHOR: address
/// The address of a place. Within an object, it holds until the next safepoint.
pub(super) fn address<T>(t: &Thread, base: Handle, offset: i64) -> *mut T {
    let base = t.get(base).map_or(0, |object| object.oop().address());
    base.wrapping_add(offset as usize) as *mut T
}
// ANCHOR_END: address

/// Throws if `size` bytes are in a mapped file that somebody has since cut too short for them.
pub(super) fn check_backed(t: &mut Thread, base: Handle, offset: i64, size: i64) -> Result<()> {
    let last = offset.wrapping_add(size - 1) as usize;
    // SAFETY: the library promises that the address is mapped.
    if base.is_null() && size > 0 && !unsafe { ch03_runtime::mapped::is_backed(last) } {
        return Err(
            t.throw(errors::INTERNAL, "a fault occurred in an unsafe memory access operation")
        );
    }
    Ok(())
}

/// A `ByteBuffer` may hold an `int` at any address. Only an aligned one can be atomic.
fn load<T: Primitive>(t: &Thread, base: Handle, offset: i64, order: Ordering) -> T {
    let place = address::<T>(t, base, offset);
    // SAFETY: the library promises that there is a `T` there.
    unsafe {
        match place.is_aligned() {
            true => T::load(&*place.cast::<Shared<T>>(), order),
            false => place.read_unaligned(),
        }
    }
}

fn store<T: Primitive>(t: &Thread, base: Handle, offset: i64, value: T, order: Ordering) {
    let place = address::<T>(t, base, offset);
    // SAFETY: as for `load`.
    unsafe {
        match place.is_aligned() {
            true => T::store(&*place.cast::<Shared<T>>(), value, order),
            false => place.write_unaligned(value),
        }
    }
}

/// Adds a getter and a setter, given how to read and write.
fn accessors<T: JavaType>(
    vm: VmBuilder,
    [get, put]: [&'static str; 2],
    read: impl Fn(&Thread, Handle, i64) -> T + Sync + 'static,
    write: impl Fn(&Thread, Handle, i64, T) + Sync + 'static,
) -> VmBuilder {
    vm.native(UNSAFE, get, move |t: &mut Thread, _: Handle, base: Handle, offset: i64| {
        check_backed(t, base, offset, T::TYPE.size() as i64)?;
        Ok(read(t, base, offset))
    })
    .native(
        UNSAFE,
        put,
        move |t: &mut Thread, _: Handle, base: Handle, offset: i64, value: T| {
            check_backed(t, base, offset, T::TYPE.size() as i64)?;
            write(t, base, offset, value);
            Ok(())
        },
    )
}

/// Adds the plain and the volatile accessors of one primitive type.
fn primitive<T: Primitive>(vm: VmBuilder, names: [[&'static str; 2]; 2]) -> VmBuilder {
    names.into_iter().zip([PLAIN, VOLATILE]).fold(vm, |vm, (names, mode)| {
        let read = move |t: &Thread, base, offset| load::<T>(t, base, offset, mode.load);
        accessors(vm, names, read, move |t, base, offset, it| {
            store(t, base, offset, it, mode.store)
        })
    })
}

/// A reference is only ever in an object, and goes through that object's barriers.
fn reference(vm: VmBuilder, names: [[&'static str; 2]; 2]) -> VmBuilder {
    names.into_iter().zip([PLAIN, VOLATILE]).fold(vm, |vm, (names, mode)| {
        let read = move |t: &Thread, base, offset| -> Handle {
            // SAFETY: the library promises that there is a reference there.
            unsafe { t.object(base).load_reference(offset as usize, mode.load) }.into()
        };
        accessors(vm, names, read, move |t, base, offset, value| {
            // SAFETY: and that the value suits it.
            unsafe { t.object(base).store_reference(offset as usize, t.get(value), mode.store) }
        })
    })
}

/// Adds `compareAndSet` and `compareAndExchange`, given an exchange that returns what it found.
fn atomics<T: JavaType>(
    vm: VmBuilder,
    [set, get]: [&'static str; 2],
    exchange: fn(&Thread, Handle, i64, T, T) -> Result<T, T>,
) -> VmBuilder {
    vm.native(
        UNSAFE,
        set,
        move |t: &mut Thread, _: Handle, base: Handle, at: i64, old: T, new: T| {
            check_backed(t, base, at, T::TYPE.size() as i64)?;
            Ok(exchange(t, base, at, old, new).is_ok())
        },
    )
    .native(
        UNSAFE,
        get,
        move |t: &mut Thread, _: Handle, base: Handle, at: i64, old: T, new: T| {
            check_backed(t, base, at, T::TYPE.size() as i64)?;
            Ok(exchange(t, base, at, old, new).unwrap_or_else(|found| found))
        },
    )
}

// ANCHOR: exchange_int
fn exchange_int(t: &Thread, base: Handle, at: i64, old: i32, new: i32) -> Result<i32, i32> {
    // SAFETY: the library promises that there is an aligned `int` there.
    unsafe { AtomicI32::from_ptr(address(t, base, at)) }.compare_exchange(old, new, UPDATE, UPDATE)
}
// ANCHOR_END: exchange_int

fn exchange_long(t: &Thread, base: Handle, at: i64, old: i64, new: i64) -> Result<i64, i64> {
    // SAFETY: the library promises that there is an aligned `long` there.
    unsafe { AtomicI64::from_ptr(address(t, base, at)) }.compare_exchange(old, new, UPDATE, UPDATE)
}

// ANCHOR: exchange_reference
fn exchange_reference(
    t: &Thread,
    base: Handle,
    at: i64,
    old: Handle,
    new: Handle,
) -> Result<Handle, Handle> {
    let (base, expected, new) = (t.object(base), t.get(old), t.get(new));
    // SAFETY: the library promises that there is a reference there, which the new value suits.
    let found = unsafe { base.compare_exchange_reference(at as usize, expected, new) };
    if found == expected { Ok(old) } else { Err(found.into()) }
}
// ANCHOR_END: exchange_reference

/// Reads an object's whole address, eight bytes of it, from native memory.
fn uncompressed(t: &mut Thread, _: Handle, place: i64) -> Result<Handle> {
    let address = load::<i64>(t, Handle::NULL, place, PLAIN.load) as usize;
    // SAFETY: the library promises that it is null, or where an object is now.
    Ok(unsafe { Ref::from_bits(t, Oop::encode(Oop::at(address))) }.into())
}

macro_rules! accessor_names {
    ($type:literal) => {
        [
            [concat!("get", $type), concat!("put", $type)],
            [concat!("get", $type, "Volatile"), concat!("put", $type, "Volatile")],
        ]
    };
}

pub(super) fn install(mut vm: VmBuilder) -> VmBuilder {
    vm = primitive::<i8>(vm, accessor_names!("Byte"));
    vm = primitive::<u16>(vm, accessor_names!("Char"));
    vm = primitive::<i16>(vm, accessor_names!("Short"));
    vm = primitive::<i32>(vm, accessor_names!("Int"));
    vm = primitive::<i64>(vm, accessor_names!("Long"));
    vm = primitive::<f32>(vm, accessor_names!("Float"));
    vm = primitive::<f64>(vm, accessor_names!("Double"));
    vm = reference(vm, accessor_names!("Reference"));
    for (names, mode) in accessor_names!("Boolean").into_iter().zip([PLAIN, VOLATILE]) {
        let read = move |t: &Thread, base, offset| load::<i8>(t, base, offset, mode.load) != 0;
        vm = accessors(vm, names, read, move |t, base, at, it| {
            store(t, base, at, it as i8, mode.store)
        });
    }
    vm = atomics(vm, ["compareAndSetInt", "compareAndExchangeInt"], exchange_int);
    vm = atomics(vm, ["compareAndSetLong", "compareAndExchangeLong"], exchange_long);
    vm = atomics(vm, ["compareAndSetReference", "compareAndExchangeReference"], exchange_reference);
    vm = vm.native(UNSAFE, "getUncompressedObject", uncompressed);
    let fences =
        [("loadFence", LOAD_FENCE), ("storeFence", STORE_FENCE), ("fullFence", FULL_FENCE)];
    fences.into_iter().fold(vm, |vm, (name, order)| {
        vm.native(UNSAFE, name, move |_: &mut Thread| {
            fence(order);
            Ok(())
        })
    })
}
