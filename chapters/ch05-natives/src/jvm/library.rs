//! What the JDK's C code asks of the VM that has nothing to do with Java: loading other
//! libraries, locks and formatted output.

use std::ffi::{CStr, OsStr, c_char, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;

use ch03_runtime::errors;
use parking_lot::Mutex;
use parking_lot::lock_api::GuardNoSend;

use crate::jni::abi::{VaList, variadic};
use crate::jni::{self, serve, with_current};
use crate::libjvm::{self, Export, Library};

plain_exports! {
    /// The bottom of `System.loadLibrary`. It is the caller that runs `JNI_OnLoad`.
    fn JVM_LoadLibrary(path: *const c_char, must_exist: bool) -> *mut c_void {
        // SAFETY: the caller passes a terminated string.
        let path = Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(path) }.to_bytes()));
        match libjvm::open(path) {
            Ok(library) => library.handle(),
            Err(_) if !must_exist => ptr::null_mut(),
            Err(why) => serve(|t| {
                Err(t.throw(errors::UNSATISFIED_LINK, format!("{}: {why}", path.display())))
            }),
        }
    }

    fn JVM_LoadZipLibrary() -> *mut c_void {
        let path = with_current(|t| t.vm.jdk.home().join("lib/libzip.so"));
        libjvm::open(&path).map_or(ptr::null_mut(), Library::handle)
    }

    fn JVM_UnloadLibrary(library: *mut c_void) {
        // SAFETY: the caller loaded this library, and has finished with it.
        unsafe { libc::dlclose(library) };
    }

    fn JVM_FindLibraryEntry(library: *mut c_void, symbol: *const c_char) -> *mut c_void {
        // SAFETY: the caller passes a loaded library and a terminated string.
        unsafe { libc::dlsym(library, symbol) }
    }

    fn JVM_IsSupportedJNIVersion(version: i32) -> bool {
        jni::supports_version(version)
    }

    fn JVM_IsStaticallyLinked() -> bool {
        false
    }

    /// Only on Windows is there anything to convert.
    fn JVM_NativePath(path: *mut c_char) -> *mut c_char {
        path
    }

    /// A "raw monitor" is a plain mutex, for C code that has no object to lock.
    fn JVM_RawMonitorCreate() -> *mut Mutex<()> {
        Box::into_raw(Box::default())
    }

    fn JVM_RawMonitorDestroy(monitor: *mut Mutex<()>) {
        // SAFETY: the caller created this monitor, and has finished with it.
        drop(unsafe { Box::from_raw(monitor) });
    }

    fn JVM_RawMonitorEnter(monitor: *mut Mutex<()>) -> i32 {
        // SAFETY: the caller created this monitor.
        std::mem::forget(unsafe { &*monitor }.lock());
        0
    }

    fn JVM_RawMonitorExit(monitor: *mut Mutex<()>) {
        // SAFETY: the caller has entered this monitor.
        unsafe { (*monitor).force_unlock(GuardNoSend::new()) };
    }
}

unsafe extern "C" {
    fn vsnprintf(out: *mut c_char, room: usize, format: *const c_char, list: *mut VaList) -> i32;
    fn vfprintf(file: *mut libc::FILE, format: *const c_char, list: *mut VaList) -> i32;
}

/// Like C's own, except that text which does not fit is an error.
unsafe extern "C" fn jio_vsnprintf(
    out: *mut c_char,
    room: usize,
    format: *const c_char,
    list: *mut VaList,
) -> i32 {
    // SAFETY: the caller has made the promises that `vsnprintf` needs.
    let length = unsafe { vsnprintf(out, room, format, list) };
    if (length as usize) < room { length } else { -1 }
}

/// The JDK's own names for `printf` and its relatives.
pub(crate) static PRINTING: &[Export] = &[
    Export { name: "jio_vsnprintf", address: jio_vsnprintf as *const () },
    Export { name: "jio_snprintf", address: variadic!(jio_vsnprintf, 3, "rcx") },
    Export { name: "jio_vfprintf", address: vfprintf as *const () },
    Export { name: "jio_fprintf", address: libc::fprintf as *const () },
];
