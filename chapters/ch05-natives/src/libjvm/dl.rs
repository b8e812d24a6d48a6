//! The dynamic linker, behind a safe interface.

use std::ffi::{CStr, CString, c_void};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::NonNull;

/// A shared library that has been loaded. Dropping this does not unload it.
#[derive(Clone, Copy)]
pub struct Library(NonNull<c_void>);

// SAFETY: the dynamic linker has a lock of its own.
unsafe impl Send for Library {}
// SAFETY: as for `Send`.
unsafe impl Sync for Library {}

impl Library {
    /// Loads a library and runs its initialisers, or gives the linker's complaint.
    pub(super) fn open(path: &Path, mode: i32) -> Result<Library, String> {
        let path = CString::new(path.as_os_str().as_bytes()).map_err(|error| error.to_string())?;
        // SAFETY: the path is terminated. To load native code is to trust it.
        let handle = NonNull::new(unsafe { libc::dlopen(path.as_ptr(), mode) });
        // SAFETY: after a failure, `dlerror` gives this thread a terminated string.
        let complaint = || unsafe { CStr::from_ptr(libc::dlerror()) }.to_string_lossy().into();
        handle.map(Library).ok_or_else(complaint)
    }

    // ANCHOR: from_bytes
    /// Loads a library that is in no file, and offers its symbols to all that are loaded later.
    pub(super) fn from_bytes(bytes: &[u8]) -> io::Result<Library> {
        // SAFETY: the name is terminated, and the descriptor is new, so nobody else owns it.
        let mut file = unsafe {
            match libc::memfd_create(c"libjvm.so".as_ptr(), libc::MFD_CLOEXEC) {
                -1 => return Err(io::Error::last_os_error()),
                descriptor => File::from_raw_fd(descriptor),
            }
        };
        file.write_all(bytes)?;
        // The linker knows a library by its path, so the descriptor stays open and is never reused.
        let path = fs::canonicalize("/proc/self")?.join(format!("fd/{}", file.into_raw_fd()));
        Library::open(&path, libc::RTLD_NOW | libc::RTLD_GLOBAL).map_err(io::Error::other)
    }
    // ANCHOR_END: from_bytes

    /// The address of a symbol, if this library or one that it needs has it.
    pub fn find(self, symbol: &str) -> Option<*const ()> {
        let symbol = CString::new(symbol).ok()?;
        // SAFETY: the library is loaded, and the name is terminated.
        let address = unsafe { libc::dlsym(self.0.as_ptr(), symbol.as_ptr()) };
        (!address.is_null()).then_some(address.cast_const().cast())
    }

    /// What C code knows it by.
    pub fn handle(self) -> *mut c_void {
        self.0.as_ptr()
    }
}
