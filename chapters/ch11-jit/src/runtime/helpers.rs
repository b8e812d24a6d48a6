//! The Rust functions that tier 4 code calls. All take the thread and two numbers, and return one.
//!
//! A *leaf* has `&Thread`, so it reaches no safepoint and is called like any C function. The
//! others have `&mut Thread`, and are called through a stub that lets the stack be walked.
//!
//! # Safety
//!
//! Each says what its numbers must be, and `lower/` passes nothing else. An *object* is a current
//! address, or zero for null.

use ch03_runtime::prelude::*;
use ch03_runtime::seam::Selector;
use ch03_runtime::{Meta, Oop};
use ch04_interpreter::intrinsics::{Run, bytes_of};
use ch04_interpreter::threaded::{Operands, routine};

use smallvec::SmallVec;

use super::class_cache::ClassCache;

/// A function that may reach a safepoint.
pub(crate) type Helper = unsafe extern "C" fn(&mut Thread, u64, u64) -> u64;
/// A function that cannot.
pub(crate) type Leaf = unsafe extern "C" fn(&Thread, u64, u64) -> u64;

/// # Safety
/// `address` must be an object.
pub(super) unsafe fn object(t: &Thread, address: u64) -> Option<Ref<'_>> {
    // SAFETY: the caller's promise.
    unsafe { Ref::from_bits(t, Oop::encode(Oop::at(address as usize))) }
}

/// # Safety
/// The low half of `bits` must be the address of a `T` in Metaspace.
unsafe fn pointer<T>(bits: u64) -> Meta<T> {
    // SAFETY: the caller's promise.
    unsafe { Meta::from_bits(bits as u32).unwrap_unchecked() }
}

fn address_of(t: &mut Thread, make: impl FnOnce(&mut Thread) -> Result<Handle>) -> u64 {
    t.scope(|t| make(t).map_or(0, |it| t.object(it).oop().address() as u64))
}

/// Calls a method whose arguments are on top of the Java stack.
pub(super) unsafe extern "C" fn interpret(t: &mut Thread, method: u64) -> u64 {
    // SAFETY: the stub has put the arguments in place.
    unsafe { routine::call_with(t, pointer(method), |_| ()) }
}

/// A safepoint. If `is_entry` is not zero, it also checks the native stack.
pub(crate) unsafe extern "C" fn poll(t: &mut Thread, is_entry: u64, _: u64) -> u64 {
    t.poll();
    (is_entry != 0 && t.check_native_stack().is_err()).into()
}

/// Allocates an instance of a class.
pub(crate) unsafe extern "C" fn new_object(t: &mut Thread, class: u64, _: u64) -> u64 {
    // SAFETY: it is a class.
    address_of(t, |t| t.new_object(unsafe { pointer(class) }))
}

/// Allocates an array of an array class. `lengths` points at words: their number, and then each.
pub(crate) unsafe extern "C" fn new_arrays(t: &mut Thread, class: u64, lengths: u64) -> u64 {
    // SAFETY: they are as described.
    let (class, lengths) = unsafe {
        let word = |index: i32| *(lengths as *const u64).add(index as usize).cast::<i32>();
        (pointer(class), (1..=word(0)).map(word).collect::<SmallVec<i32, 4>>())
    };
    address_of(t, |t| t.new_nested_arrays(class, &lengths))
}

/// Locks an object, and says whether that could be done at once.
pub(crate) unsafe extern "C" fn try_lock(t: &Thread, it: u64, _: u64) -> u64 {
    // SAFETY: it is an object.
    unsafe { object(t, it) }.is_some_and(|it| t.vm.locks.try_enter(it)).into()
}

/// Locks an object, however long that takes.
pub(crate) unsafe extern "C" fn lock(t: &mut Thread, it: u64, _: u64) -> u64 {
    t.scope(|t| {
        // SAFETY: it is an object.
        let it = unsafe { object(t, it) }.into();
        t.vm.locks.enter(t, it);
    });
    0
}

/// Unlocks an object, and says whether it was this thread's to unlock.
pub(crate) unsafe extern "C" fn unlock(t: &Thread, it: u64, _: u64) -> u64 {
    // SAFETY: it is an object.
    unsafe { object(t, it) }.is_some_and(|it| t.vm.locks.exit(it)).into()
}

/// Whether an array of objects can hold an object.
pub(crate) unsafe extern "C" fn admits(t: &Thread, array: u64, value: u64) -> u64 {
    // SAFETY: both are objects.
    unsafe { object(t, array).is_some_and(|array| array.admits(object(t, value))) }.into()
}

/// Whether the arrays of two strings are equal.
pub(crate) unsafe extern "C" fn same_bytes(t: &Thread, first: u64, second: u64) -> u64 {
    // SAFETY: both are objects.
    let bytes = |array| unsafe { object(t, array) }.and_then(bytes_of);
    (bytes(first) == bytes(second)).into()
}

/// Tells the collector of a store. `store` points at an object, an offset in it, and an object.
pub(crate) unsafe extern "C" fn before_store(t: &Thread, store: u64, _: u64) -> u64 {
    // SAFETY: they are as described, and there is a reference at the offset.
    unsafe {
        let [holder, offset, value] = *(store as *const [usize; 3]);
        let holder = Oop::at(holder).expect("references are stored only in objects");
        t.vm.collector.before_store(t, holder, holder.part(offset), Oop::at(value));
    }
    0
}

/// Tells the collector that an object, which may have come from a weak field, is in use.
pub(crate) unsafe extern "C" fn keep_alive(t: &Thread, it: u64, _: u64) -> u64 {
    // SAFETY: it is an object.
    unsafe { object(t, it) }.map(Ref::keep_alive).is_some().into()
}

/// Asks a [`ClassCache`] about a class that it does not hold.
pub(crate) unsafe extern "C" fn fill_cache(_: &Thread, cache: u64, class: u64) -> u64 {
    // SAFETY: they are as described.
    unsafe { pointer::<ClassCache>(cache).fill(pointer(class)) }.into()
}

/// Runs a [`Selector`] on the two objects that `ends` points at.
pub(crate) unsafe extern "C" fn select(t: &Thread, selector: u64, ends: u64) -> u64 {
    // SAFETY: they are as described.
    let (selector, [first, last]) = unsafe {
        let selector = std::mem::transmute::<usize, Selector>(selector as usize);
        (selector, (*(ends as *const [u64; 2])).map(|it| object(t, it)))
    };
    selector(first, last).map_or(0, |method| method.bits().into())
}

/// Runs an intrinsic on the arguments in `slots`, puts its result in the first, and says whether
/// it was willing.
pub(crate) unsafe extern "C" fn intrinsic(t: &Thread, run: u64, slots: u64) -> u64 {
    let slots = slots as *mut u64;
    // SAFETY: they are as described.
    unsafe {
        let run = std::mem::transmute::<usize, Run>(run as usize);
        run(t, Operands::in_place(slots)).map(|result| *slots = result).is_some().into()
    }
}

/// `left % right`, on the bits of two `double`s. No instruction does this.
pub(crate) unsafe extern "C" fn remainder(_: &Thread, left: u64, right: u64) -> u64 {
    (f64::from_bits(left) % f64::from_bits(right)).to_bits()
}
