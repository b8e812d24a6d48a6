//! Coming back into the VM from C.
//!
//! While C code runs, its thread is *safe*: a collector does not wait for it. So before a function
//! that C has called may touch the heap, it must find out whether a collection is under way.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};

use ch01_classfile::text;
use ch03_runtime::{Result, Thread, Value};

use super::abi::Word;
use crate::libjvm::IntoC;

/// The calling thread, which must be attached.
///
/// # Safety
/// Nothing else may use the thread for `'a`.
#[inline]
pub(super) unsafe fn current_thread<'a>() -> &'a mut Thread {
    // SAFETY: the caller's promise.
    unsafe { Thread::current().as_mut() }.expect("C code called from a thread that is not attached")
}

// ANCHOR: with_current
/// Enters the VM from a function that C has called, on a thread that is attached.
#[inline]
pub fn with_current<R>(body: impl FnOnce(&mut Thread) -> R) -> R {
    // SAFETY: the thread's owner is waiting for C to return, so nothing else is using it.
    let t = unsafe { current_thread() };
    if !t.is_safe() {
        return body(t); // it never left: see `link.rs` and `arrays.rs`
    }
    t.become_unsafe();
    let result = body(t);
    // SAFETY: we are returning to C, which can reach the thread only through this function.
    unsafe { t.become_safe() };
    result
}
// ANCHOR_END: with_current

// ANCHOR: serve
/// Runs the body of an exported function. Of the handles that it makes, only its result lives on.
#[inline]
pub fn serve<R: IntoC>(body: impl FnOnce(&mut Thread) -> Result<R>) -> R {
    with_current(|t| {
        let count = t.local_count();
        body(t).unwrap_or(R::NOTHING).survive(t, count)
    })
}
// ANCHOR_END: serve

/// Like [`serve`], for a result whose type is known only at run time.
#[inline]
pub(super) fn serve_value(body: impl FnOnce(&mut Thread) -> Result<Value>) -> Word {
    with_current(|t| {
        let count = t.local_count();
        match body(t).unwrap_or(Value::Void) {
            Value::Object(object) => Value::Object(object.survive(t, count)).into(),
            number => Word::from(number).survive(t, count),
        }
    })
}

/// The text of a C string in modified UTF-8, unless the pointer is null.
///
/// # Safety
/// The pointer must be null, or lead to a terminated string that lasts for `'a`.
pub unsafe fn c_text<'a>(pointer: *const c_char) -> Option<Cow<'a, str>> {
    // SAFETY: the caller's promise.
    let bytes = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })?.to_bytes();
    Some(text::from_modified_utf8(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)))
}
