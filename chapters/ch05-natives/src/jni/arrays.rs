//! JNI's functions for arrays.
//!
//! C wants a pointer to the elements, and a collector wants to move them. One of the two must give
//! way: either C gets a copy, or the collector waits until C has finished.

use std::{ptr, slice};

use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;

use super::classes::class_in;
use super::enter::current_thread;
use super::env::ENV;

/// Ways to release a copy. Zero means both to write it back and to free it.
const COMMIT: i32 = 1;
const ABORT: i32 = 2;

exports! {
    fn NewBooleanArray(t, length: i32) -> Handle { new_array(t, BasicType::Boolean, length) }
    fn NewByteArray(t, length: i32) -> Handle { new_array(t, BasicType::Byte, length) }
    fn NewCharArray(t, length: i32) -> Handle { new_array(t, BasicType::Char, length) }
    fn NewShortArray(t, length: i32) -> Handle { new_array(t, BasicType::Short, length) }
    fn NewIntArray(t, length: i32) -> Handle { new_array(t, BasicType::Int, length) }
    fn NewLongArray(t, length: i32) -> Handle { new_array(t, BasicType::Long, length) }
    fn NewFloatArray(t, length: i32) -> Handle { new_array(t, BasicType::Float, length) }
    fn NewDoubleArray(t, length: i32) -> Handle { new_array(t, BasicType::Double, length) }

    fn NewObjectArray(t, length: i32, component: Handle, initial: Handle) -> Handle {
        let component = class_in(t, component)?;
        t.initialize(component.element())?;
        let array = t.new_array(component, length)?;
        if !initial.is_null() {
            (0..length).try_for_each(|index| SetObjectArrayElement(t, array, index, initial))?;
        }
        Ok(array)
    }

    fn GetArrayLength(t, array: Handle) -> i32 {
        t.non_null(array).map(|array| t.object(array).length() as i32)
    }

    fn GetObjectArrayElement(t, array: Handle, index: i32) -> Handle {
        check_index(t, array, index).map(|index| t.object(array).element(index).get())
    }

    fn SetObjectArrayElement(t, array: Handle, index: i32, value: Handle) {
        let index = check_index(t, array, index)?;
        if !t.object(array).admits(t.get(value)) {
            let (class, value) = (t.class_of(array), t.class_of(value));
            let deeper = "[]".repeat(class.name().matches('[').count() - 1);
            let place = format!("{}[{index}]{deeper}", class.element());
            let message = format!("type mismatch: can not store {value} to {place}");
            return Err(t.throw(errors::ARRAY_STORE, message));
        }
        t.object(array).set_element(index, value);
        Ok(())
    }

    // ANCHOR: elements
    fn Get_ArrayElements(t, array: Handle, is_copy: *mut bool) -> *mut u8 {
        let array = t.non_null(array)?;
        say_copied(is_copy, true);
        // SAFETY: the elements stay where they are until the next safepoint.
        Ok(copy_out(unsafe { &*elements(t.object(array)) }))
    }

    fn Release_ArrayElements(t, array: Handle, copy: *mut u8, mode: i32) {
        let array = t.non_null(array)?;
        let elements = elements(t.object(array));
        // SAFETY: by JNI's contract, we made the copy from this array and have not yet freed it.
        unsafe {
            if mode != ABORT {
                ptr::copy_nonoverlapping(copy, elements.cast(), elements.len());
            }
            if mode != COMMIT {
                free(copy);
            }
        }
        Ok(())
    }
    // ANCHOR_END: elements

    fn Get_ArrayRegion(t, array: Handle, start: i32, length: i32, out: *mut u8) {
        let region = region(t, array, start, length)?;
        // SAFETY: by JNI's contract, there is room for the region.
        unsafe { ptr::copy_nonoverlapping(region.cast(), out, region.len()) };
        Ok(())
    }

    fn Set_ArrayRegion(t, array: Handle, start: i32, length: i32, source: *const u8) {
        let region = region(t, array, start, length)?;
        // SAFETY: by JNI's contract, there is enough to fill the region.
        unsafe { ptr::copy_nonoverlapping(source, region.cast(), region.len()) };
        Ok(())
    }
}

plain_exports! {
    // ANCHOR: critical
    /// Enters the VM, and returns to C *without leaving*. No collection can start until the thread
    /// is safe again, so the array stays where it is.
    fn GetPrimitiveArrayCritical(_env: *const (), array: Handle, is_copy: *mut bool) -> *mut u8 {
        // SAFETY: C has called us, so nothing else is using the thread.
        let t = unsafe { current_thread() };
        if t.is_safe() {
            t.become_unsafe();
        }
        ENV.with(|env| env.critical.update(|count| count + 1));
        say_copied(is_copy, false);
        elements(t.object(array)).cast()
    }

    fn ReleasePrimitiveArrayCritical(_env: *const (), _array: Handle, _at: *mut u8, _mode: i32) {
        ENV.with(|env| env.critical.update(|count| count.saturating_sub(1)));
        if ENV.with(|env| env.critical.get()) == 0 {
            // SAFETY: we are returning to C, which has given up its last pointer into the heap.
            unsafe { current_thread().become_safe() };
        }
    }
    // ANCHOR_END: critical
}

fn new_array(t: &mut Thread, element: BasicType, length: i32) -> Result<Handle> {
    t.new_array(t.vm.primitive(element), length)
}

/// The bytes of an array of primitives. The pointer is good until the next safepoint.
fn elements(array: Ref<'_>) -> *mut [u8] {
    let primitives = array.as_array().filter(|(element, _)| *element != BasicType::Reference);
    let (element, length) = primitives.expect("C code passed an array of primitives");
    let first = (array.oop().address() + ARRAY_HEADER_SIZE) as *mut u8;
    ptr::slice_from_raw_parts_mut(first, length * element.size())
}

/// Like [`elements`], for a part of the array, if it has such a part.
fn region(t: &mut Thread, array: Handle, start: i32, length: i32) -> Result<*mut [u8]> {
    let (available, end) = (GetArrayLength(t, array)?, i64::from(start) + i64::from(length));
    let fault = if length < 0 {
        format!("Length {length} is negative")
    } else if start < 0 || end > available.into() {
        format!("Array region {start}..{end} out of bounds for length {available}")
    } else {
        let all = elements(t.object(array));
        let size = all.len() / available.max(1) as usize;
        let first = all.cast::<u8>().wrapping_add(start as usize * size);
        return Ok(ptr::slice_from_raw_parts_mut(first, length as usize * size));
    };
    Err(t.throw(errors::ARRAY_INDEX_OUT_OF_BOUNDS, fault))
}

fn check_index(t: &mut Thread, array: Handle, index: i32) -> Result<usize> {
    let length = GetArrayLength(t, array)?;
    if (0..length).contains(&index) {
        return Ok(index as usize);
    }
    let message = format!("Index {index} out of bounds for length {length}");
    Err(t.throw(errors::ARRAY_INDEX_OUT_OF_BOUNDS, message))
}

/// An array that C code has passed. If it is empty, the pointer may be null.
///
/// # Safety
/// There must be `length` items at `first`, which last for `'a`.
pub(super) unsafe fn buffer<'a, T>(first: *const T, length: i32) -> &'a [T] {
    // SAFETY: the caller's promise.
    if length > 0 { unsafe { slice::from_raw_parts(first, length as usize) } } else { &[] }
}

/// A copy in C's heap, or null if there is no room.
pub(super) fn copy_out<T: Copy>(items: &[T]) -> *mut T {
    // SAFETY: we write only to a new block that is large enough.
    unsafe {
        let copy = libc::malloc(size_of_val(items).max(1)).cast::<T>();
        if !copy.is_null() {
            ptr::copy_nonoverlapping(items.as_ptr(), copy, items.len());
        }
        copy
    }
}

/// Frees what [`copy_out`] made.
///
/// # Safety
/// Nobody may use the copy again.
pub(super) unsafe fn free(copy: *mut u8) {
    // SAFETY: the caller's promise.
    unsafe { libc::free(copy.cast()) }
}

/// Answers C's question, if it has asked, of whether it is getting a copy.
pub(super) fn say_copied(is_copy: *mut bool, answer: bool) {
    if !is_copy.is_null() {
        // SAFETY: by JNI's contract.
        unsafe { is_copy.write(answer) };
    }
}
