//! Everything that the runtime asks of the operating system.

#[cfg(not(all(target_os = "linux", target_arch = "x86_64")))]
compile_error!(
    "from chapter 3 on, Siphon needs Linux on x86-64; elsewhere, use the dev container \
     (chapters 1 and 2 build anywhere)"
);

use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::{fs, io, mem, ptr};

/// Reserves exactly these addresses, zeroed. A page takes memory only once it is touched.
pub fn reserve(range: Range<usize>) -> io::Result<()> {
    let flags =
        libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_FIXED_NOREPLACE;
    let (wanted, access) = (range.start as *mut libc::c_void, libc::PROT_READ | libc::PROT_WRITE);
    // SAFETY: with `MAP_FIXED_NOREPLACE`, the call fails rather than disturb another mapping.
    let given = unsafe { libc::mmap(wanted, range.len(), access, flags, -1, 0) };
    if given == wanted { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Gives pages back to the system. They stay reserved, and read as zero.
///
/// # Safety
/// The range must be page-aligned, come from [`reserve`], and hold nothing that is still needed.
pub unsafe fn discard(range: Range<usize>) {
    // SAFETY: the caller has finished with these pages.
    unsafe { libc::madvise(range.start as *mut _, range.len(), libc::MADV_DONTNEED) };
}

/// Has the system supply these pages now, and not when they are first written.
pub fn touch(range: Range<usize>) {
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(range.start as *mut _, range.len(), libc::MADV_POPULATE_WRITE) };
}

/// Makes every access to these pages a fault, or allows access again.
///
/// # Safety
/// As for [`discard`].
pub unsafe fn protect(range: Range<usize>, forbidden: bool) {
    let access = if forbidden { libc::PROT_NONE } else { libc::PROT_READ | libc::PROT_WRITE };
    // SAFETY: the caller has finished with these pages.
    unsafe { libc::mprotect(range.start as *mut _, range.len(), access) };
}

/// Asks for large pages in a reserved range: fewer faults, at the price of coarser growth.
pub fn prefer_large_pages(range: Range<usize>) {
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(range.start as *mut _, range.len(), libc::MADV_HUGEPAGE) };
}

/// The size of a page in bytes.
pub fn page_size() -> usize {
    // SAFETY: `sysconf` only reads.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// The memory that this process may use: the machine's, or its container's if that is less.
pub fn physical_memory() -> usize {
    // SAFETY: `sysconf` only reads.
    let machine = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) as usize } * page_size();
    container_memory().map_or(machine, |max| machine.min(max))
}

/// The limit that a container has set on this process's memory, if there is one.
pub fn container_memory() -> Option<usize> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (controller, group) = line.split_once(':')?.1.split_once(":/")?;
        // Control groups of version 2 have one tree, and those of version 1 have one for memory.
        let file = match controller {
            "" => "memory.max",
            "memory" => "memory.limit_in_bytes",
            _ => return None,
        };
        let tree = Path::new("/sys/fs/cgroup").join(controller);
        let read = |group| fs::read_to_string(tree.join(group).join(file)).ok();
        Path::new(group).ancestors().filter_map(|it| read(it)?.trim().parse().ok()).min()
    });
    // For no limit, the one says "max" and the other a vast number.
    limits.min().filter(|&bytes| bytes < 1 << 62)
}

/// The number by which `top -H` knows the calling thread.
pub fn thread_id() -> u32 {
    // SAFETY: `gettid` has no preconditions.
    unsafe { libc::gettid() as u32 }
}

/// The lowest address of the calling thread's native stack, which grows down towards it.
pub fn stack_floor() -> usize {
    let (mut floor, mut size) = (ptr::null_mut(), 0);
    // SAFETY: the first call fills in `attributes`, the second reads it and the third frees it.
    unsafe {
        let mut attributes = mem::zeroed();
        if libc::pthread_getattr_np(libc::pthread_self(), &mut attributes) == 0 {
            libc::pthread_attr_getstack(&attributes, &mut floor, &mut size);
            libc::pthread_attr_destroy(&mut attributes);
        }
    }
    floor as usize
}

/// How far down the calling thread's native stack has grown.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let pointer;
    // SAFETY: this only reads a register.
    unsafe { std::arch::asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack)) };
    pointer
}

/// An atomic word on which threads can sleep.
#[derive(Default)]
pub struct Futex(AtomicU32);

impl Futex {
    /// Sleeps until it is woken, unless the word has changed from `expected`. The kernel checks
    /// and sleeps in one step. It may also return for no reason.
    pub fn sleep_if(&self, expected: u32) {
        self.call(libc::FUTEX_WAIT, expected);
    }

    /// Wakes one of the threads that are asleep, if there are any.
    pub fn wake_one(&self) {
        self.call(libc::FUTEX_WAKE, 1);
    }

    fn call(&self, operation: i32, argument: u32) {
        let (operation, for_ever) = (operation | libc::FUTEX_PRIVATE_FLAG, ptr::null::<()>());
        // SAFETY: both operations only read the word.
        unsafe { libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation, argument, for_ever) };
    }
}

impl Deref for Futex {
    type Target = AtomicU32;

    #[inline]
    fn deref(&self) -> &AtomicU32 {
        &self.0
    }
}
