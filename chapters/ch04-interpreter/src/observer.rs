//! Watching a program's every touch of the heap, as chapter 10's race detector does.
//!
//! Whether anybody is watching is settled before any Java runs. If nobody is, methods are encoded
//! just as if this module did not exist.

use std::sync::OnceLock;

use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;

/// Hears of each access just before the interpreter makes it.
pub trait Observer: Sync {
    /// Whether to be told of a field. Each instruction asks once.
    fn watches_field(&self, field: FieldRef) -> bool;
    /// Whether to be told of the array elements that the code of this class touches.
    fn watches_elements_in(&self, class: ClassRef) -> bool;
    /// Whether the methods of this class must really be called, and not left to intrinsics.
    fn watches_calls_of(&self, class: ClassRef) -> bool;

    /// A field is about to be read or written. The holder of a static one is a mirror.
    fn field(&self, holder: Ref<'_>, field: FieldRef, is_write: bool);
    /// An element that exists is about to be read or written, by code in the class `by`.
    fn element(&self, by: ClassRef, array: Ref<'_>, index: usize, is_write: bool);
    /// Returns what to run as the body of a native method, given the real one.
    fn wrap(&'static self, method: MethodRef, body: NativeFn) -> NativeFn;

    /// This `java.lang.Thread` has run its last Java, and is about to be marked as dead.
    fn thread_ends(&self, thread: Ref<'_>);
    /// This thread has waited for all the others to end, daemons apart.
    fn outlived_others(&self, t: &Thread);
}

static OBSERVER: OnceLock<&'static dyn Observer> = OnceLock::new();

/// Installs the process's one observer. It must be called before the VM runs any Java.
pub fn install(observer: &'static dyn Observer) {
    assert!(OBSERVER.set(observer).is_ok(), "there is an observer already");
}

/// The observer, if there is one.
#[inline]
pub fn get() -> Option<&'static dyn Observer> {
    OBSERVER.get().copied()
}

/// Whether there is an observer. Only the interpreter tells it things, so nothing may be compiled.
#[inline]
pub fn is_installed() -> bool {
    get().is_some()
}

pub(crate) fn wrap(method: MethodRef, body: NativeFn) -> NativeFn {
    get().map_or(body, |observer| observer.wrap(method, body))
}
