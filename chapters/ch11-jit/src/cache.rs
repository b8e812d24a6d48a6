//! The code cache: the only memory that the processor will execute for us.
//!
//! It is a file in memory, mapped once, and never writably. Code goes in with `pwrite`, so no
//! stray pointer can change it. It lies at a fixed, low address, so an entry fits in four bytes.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileExt;
use std::ptr::null_mut;

use ch03_runtime::heap::CARD_TABLE;

/// The addresses that it may use.
pub const RANGE: Range<usize> = 512 << 20..CARD_TABLE.start;
/// Each piece of code starts a cache line.
const ALIGNMENT: usize = 64;

/// The cache.
pub(crate) struct CodeCache {
    file: File,
    /// The start and the end of each unused run. No two touch.
    free: BTreeMap<usize, usize>,
    used: usize,
}

impl CodeCache {
    /// Maps the first `size` bytes of [`RANGE`]. A page takes memory only once it holds code.
    pub(crate) fn new(size: usize) -> io::Result<CodeCache> {
        let size = size.min(RANGE.len());
        // SAFETY: the name ends with a zero.
        let descriptor = unsafe { libc::memfd_create(c"code cache".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, and nobody else has it.
        let file = unsafe { File::from_raw_fd(descriptor) };
        file.set_len(size as u64)?;
        let (place, access) = (RANGE.start as *mut libc::c_void, libc::PROT_READ | libc::PROT_EXEC);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED_NOREPLACE;
        // `perf` looks for a map of names only if it saw anonymous memory being mapped. So we claim
        // the place with that, and then move the file there.
        // SAFETY: the first call fails rather than disturb another mapping, and the last replaces
        // only what the first has made.
        let is_mapped = unsafe {
            libc::mmap(place, size, access, flags, -1, 0) == place && {
                let from = libc::mmap(null_mut(), size, access, libc::MAP_SHARED, descriptor, 0);
                libc::mremap(from, size, size, libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED, place)
                    == place
            }
        };
        if !is_mapped {
            return Err(io::Error::last_os_error());
        }
        Ok(CodeCache { file, free: [(RANGE.start, RANGE.start + size)].into(), used: 0 })
    }

    // ANCHOR: add
    /// Adds `size` bytes of code at the first place where they fit. `make` is told that place.
    pub(crate) fn add(
        &mut self,
        size: usize,
        make: impl FnOnce(usize) -> Vec<u8>,
    ) -> Option<Range<usize>> {
        let room = size.next_multiple_of(ALIGNMENT);
        let (&start, &end) = self.free.iter().find(|&(start, end)| end - start >= room)?;
        let code = make(start);
        assert_eq!(code.len(), size);
        self.file.write_all_at(&code, (start - RANGE.start) as u64).ok()?;
        self.free.remove(&start);
        self.free.extend((start + room < end).then_some((start + room, end)));
        self.used += room;
        Some(start..start + size)
    }
    // ANCHOR_END: add

    /// Takes back what [`CodeCache::add`] gave. No thread may run it again.
    pub(crate) fn remove(&mut self, code: Range<usize>) {
        let end = code.end.next_multiple_of(ALIGNMENT);
        self.used -= end - code.start;
        let before = self.free.range(..code.start).next_back().filter(|it| *it.1 == code.start);
        let start = before.map_or(code.start, |(&start, _)| start);
        let end = self.free.remove(&end).unwrap_or(end);
        self.free.insert(start, end);
    }

    /// The bytes that are taken.
    pub(crate) fn used(&self) -> usize {
        self.used
    }
}
