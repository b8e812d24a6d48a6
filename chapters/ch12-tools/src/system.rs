//! What the tools need from the operating system, and the files that must not outlive the VM.

use std::ffi::{CStr, OsStr, OsString};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, mem, ptr};

use ch03_runtime::prelude::*;
use ch05_natives::jvm::thread;
use parking_lot::Mutex;

/// Where a VM and its tools meet, whatever `java.io.tmpdir` says.
pub const MEETING_PLACE: &str = "/tmp";

/// The files to remove at exit, or `None` once they have been.
static TEMPORARY: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

/// Has the files that [`create_temporary`] makes removed when the process exits, however it does.
pub(crate) fn tidy_at_exit() {
    extern "C" fn tidy() {
        TEMPORARY.lock().take().into_iter().flatten().for_each(|path| _ = fs::remove_file(path));
    }
    // SAFETY: the function lasts as long as the process, and does not unwind.
    unsafe { libc::atexit(tidy) };
}

/// Makes a file for the life of the process. `make` is given another name to make it under, so
/// that no tool finds it half made, and the rename replaces a stale file or a link unread.
pub(crate) fn create_temporary<T>(
    path: &Path,
    make: impl FnOnce(&Path) -> io::Result<T>,
) -> io::Result<T> {
    let mut files = TEMPORARY.lock();
    let files = files.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    let draft = path.with_added_extension("tmp");
    _ = fs::remove_file(&draft);
    let made = make(&draft).and_then(|made| fs::rename(&draft, path).map(|()| made));
    made.inspect(|_| files.push(path.into())).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// The user whose rights this process has.
pub(crate) fn user_id() -> u32 {
    // SAFETY: `geteuid` has no preconditions.
    unsafe { libc::geteuid() }
}

/// That user's name. In a container there may be none.
pub(crate) fn user_name() -> Option<OsString> {
    let (mut texts, mut found) = ([0; 4096], ptr::null_mut());
    // SAFETY: the call fills in `entry`, whose strings it puts in `texts`, or leaves `found` null.
    unsafe {
        let mut entry = mem::zeroed();
        libc::getpwuid_r(user_id(), &mut entry, texts.as_mut_ptr(), texts.len(), &mut found);
        Some(OsStr::from_bytes(CStr::from_ptr(found.as_ref()?.pw_name).to_bytes()).into())
    }
}

/// The user at the other end of a socket. The kernel says, so the client cannot lie.
pub(crate) fn peer_user_id(stream: &UnixStream) -> Option<u32> {
    let mut peer = libc::ucred { pid: 0, uid: 0, gid: 0 };
    let mut size = size_of_val(&peer) as libc::socklen_t;
    let (socket, place) = (stream.as_raw_fd(), (&raw mut peer).cast());
    // SAFETY: the call writes at most `size` bytes to `peer`.
    let status =
        unsafe { libc::getsockopt(socket, libc::SOL_SOCKET, libc::SO_PEERCRED, place, &mut size) };
    (status == 0).then_some(peer.uid)
}

/// Which of a thread's processor time to count. The numbers are Linux's.
#[derive(Clone, Copy)]
pub(crate) enum Clock {
    User = 1,
    Total = 2,
}

/// The processor time that one of this process's threads has used, unless it has ended.
pub(crate) fn cpu_time(thread: u32, clock: Clock) -> Option<Duration> {
    const OF_A_THREAD: i32 = 4;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    let id = !(thread as i32) << 3 | OF_A_THREAD | clock as i32;
    // SAFETY: the call only fills in `time`. To Linux, thread zero would mean the caller.
    let is_read = thread != 0 && unsafe { libc::clock_gettime(id, &mut time) } == 0;
    is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Starts a daemon thread that may run Java. If the heap has no room for its `java.lang.Thread`
/// it goes without, since a full heap is just what somebody may want to look at.
pub(crate) fn start_daemon(
    t: &Thread,
    name: &'static str,
    body: impl FnOnce(&mut Thread) + Send + 'static,
) -> io::Result<()> {
    let run = move |t: &mut Thread| {
        thread::set_native_name(name);
        t.scope(|t| {
            _ = thread::adopt(t, thread::system_group(t), Some(name), true);
            t.catch();
        });
        body(t);
    };
    t.vm.spawn(Some(1 << 20), run).map(drop)
}
