//! The `JavaVM`: a second, small table, by which a thread that C code started can join the VM.

use std::cell::Cell;
use std::ffi::c_char;
use std::ptr;
use std::sync::OnceLock;

use ch03_runtime::thread::Attached;
use ch03_runtime::{Vm, prelude::*};

use super::env::{self, Env};
use super::{c_text, objects, with_current};
use crate::jvm::thread;
use crate::libjvm::Export;

pub(super) const OK: i32 = 0;
pub(super) const ERROR: i32 = -1;
const DETACHED: i32 = -2;
const BAD_VERSION: i32 = -3;
const NO_MEMORY: i32 = -4;
const EXISTS: i32 = -5;

/// The one VM of this process.
pub(super) static VM: OnceLock<&'static Vm> = OnceLock::new();

static SHUTDOWN: KnownMethod = KnownMethod::new("java/lang/Shutdown", "shutdown", "()V");

thread_local! {
    /// Not null if C code attached this thread. It is a raw pointer because C often detaches in a
    /// destructor of its own, after Rust's thread-locals have been dropped.
    static ATTACHED: Cell<*mut Attached> = const { Cell::new(ptr::null_mut()) };
}

/// C's `JNIInvokeInterface`.
#[repr(C)]
struct Functions {
    reserved: [usize; 3],
    destroy: extern "C" fn(JavaVm) -> i32,
    attach: extern "C" fn(JavaVm, Out<*const Env>, Option<&Request>) -> i32,
    detach: extern "C" fn(JavaVm) -> i32,
    get_env: extern "C" fn(JavaVm, Out<*const Env>, i32) -> i32,
    attach_daemon: extern "C" fn(JavaVm, Out<*const Env>, Option<&Request>) -> i32,
}

/// C's `JavaVMAttachArgs`.
#[repr(C)]
struct Request {
    version: i32,
    name: *const c_char,
    group: Handle,
}

/// C's `JavaVM*`.
type JavaVm = &'static &'static Functions;

static JAVA_VM: &Functions = &Functions {
    reserved: [0; 3],
    destroy,
    attach: attach::<false>,
    detach,
    get_env,
    attach_daemon: attach::<true>,
};

/// A place where C code wants a result, unless it is null.
#[repr(transparent)]
struct Out<T>(*mut T);

impl<T> Out<T> {
    fn set(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: by JNI's contract.
            unsafe { self.0.write(value) };
        }
    }
}

exports! {
    fn GetVersion(t) -> i32 {
        Ok(env::versions(t.vm).last().unwrap_or_default())
    }

    fn GetJavaVM(_, out: *mut JavaVm) -> i32 {
        Out(out).set(&JAVA_VM);
        Ok(OK)
    }
}

/// The part of JNI that a library imports by name.
pub(super) static SYMBOLS: &[Export] = &[
    Export { name: "JNI_GetCreatedJavaVMs", address: created_vms as *const () },
    Export { name: "JNI_CreateJavaVM", address: create_vm as *const () },
];

/// How JNI reports an outcome. After a failure, the exception is still pending.
pub(super) fn status(outcome: Result<()>) -> i32 {
    if outcome.is_ok() { OK } else { ERROR }
}

extern "C" fn created_vms(first: Out<JavaVm>, room: i32, count: Out<i32>) -> i32 {
    if room > 0 {
        first.set(&JAVA_VM);
    }
    count.set(1);
    OK
}

/// Whoever can call this is already in a process that has its one VM.
extern "C" fn create_vm() -> i32 {
    EXISTS
}

extern "C" fn get_env(_: JavaVm, out: Out<*const Env>, version: i32) -> i32 {
    let status = match Thread::current().is_null() {
        true => DETACHED,
        false if !env::supports_version(version) => BAD_VERSION,
        false => OK,
    };
    out.set(if status == OK { env::current() } else { ptr::null() });
    status
}

extern "C" fn attach<const DAEMON: bool>(
    _: JavaVm,
    out: Out<*const Env>,
    request: Option<&Request>,
) -> i32 {
    if Thread::current().is_null() {
        let Some(Ok(mut attached)) = VM.get().map(|vm| vm.attach()) else { return NO_MEMORY };
        let request = request.filter(|request| env::supports_version(request.version));
        let group = request.map_or(Handle::NULL, |request| request.group);
        // SAFETY: by JNI's contract.
        let name = request.and_then(|request| unsafe { c_text(request.name) });
        let t = attached.thread();
        if t.scope(|t| thread::adopt(t, group, name.as_deref(), DAEMON)).is_err() {
            return ERROR;
        }
        // SAFETY: we are returning to C, which can reach the thread only by entering the VM.
        unsafe { t.become_safe() };
        ATTACHED.set(Box::into_raw(Box::new(attached)));
    }
    out.set(env::current());
    OK
}

/// Makes sure that the calling thread is attached, if need be as a daemon and until it ends.
pub(crate) fn attach_for_life() -> bool {
    struct Detacher;
    impl Drop for Detacher {
        fn drop(&mut self) {
            detach(&JAVA_VM);
        }
    }
    thread_local!(static DETACHER: Detacher = const { Detacher });
    if !Thread::current().is_null() {
        return true;
    }
    _ = DETACHER.try_with(|_| ());
    attach::<true>(&JAVA_VM, Out(ptr::null_mut()), None) == OK
}

/// Whether C code is running under a native method, which it must return to.
fn has_java_frames() -> bool {
    !Thread::current().is_null() && with_current(|t| !t.frames().is_empty())
}

extern "C" fn detach(_: JavaVm) -> i32 {
    if has_java_frames() {
        return ERROR;
    }
    let attached = ATTACHED.replace(ptr::null_mut());
    if !attached.is_null() {
        // SAFETY: `attach` made the box, and we have just taken the only pointer to it.
        let mut attached = unsafe { Box::from_raw(attached) };
        let t = attached.thread();
        t.become_unsafe();
        objects::exit_all_monitors(t);
        thread::exit(t);
    }
    OK
}

/// Waits for the program to end, and runs its shutdown hooks.
extern "C" fn destroy(vm: JavaVm) -> i32 {
    if has_java_frames() || attach::<false>(vm, Out(ptr::null_mut()), None) != OK {
        return ERROR;
    }
    let status = with_current(|t| {
        thread::await_non_daemons(t);
        status(SHUTDOWN.call(t, &[]).map(drop))
    });
    detach(vm);
    status
}
