//! Looking at the whole heap: a histogram of it, or all of it in a file.

pub mod histogram;
mod hprof;
mod records;
pub mod walk;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use ch03_runtime::Thread;
use ch03_runtime::heap::Cause;
use ch03_runtime::thread::World;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{EXIT_ON_OUT_OF_MEMORY_ERROR, HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR, HEAP_DUMP_PATH};

/// A dump that somebody wants.
pub struct Order<'a> {
    /// The file to make, which must not exist.
    pub path: &'a Path,
    /// Whether to collect first. That leaves out what only weak references lead to.
    pub collect: bool,
    /// The level of gzip to apply, if any.
    pub gzip: Option<u32>,
}

/// Makes a file that holds what the program holds, passwords and all. So it is for this user alone,
/// and new: that neither overwrites a file nor follows a link.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).mode(0o600).open(path)
}

/// Dumps the heap, and says how that went, in HotSpot's words.
pub fn dump_heap(t: &mut Thread, order: &Order<'_>) -> Result<String, String> {
    if order.collect {
        t.vm.collector.collect(t, Cause::Inspection);
    }
    t.stop_the_world(|world| write_file(world, order, false))
}

// ANCHOR: write_file
fn write_file(
    world: &World<'_>,
    order: &Order<'_>,
    is_out_of_memory: bool,
) -> Result<String, String> {
    let (started, name) = (Instant::now(), order.path.display());
    let file =
        create_private(order.path).map_err(|error| format!("Unable to create {name}: {error}"))?;
    let write = |out: &mut dyn Write| hprof::write(world, out, is_out_of_memory);
    let mut out = BufWriter::new(&file);
    let written = match order.gzip {
        None => write(&mut out),
        Some(level) => {
            let mut zipped = GzEncoder::new(&mut out, Compression::new(level));
            write(&mut zipped).and_then(|()| zipped.try_finish())
        }
    };
    let size =
        written.and_then(|()| out.flush()).and_then(|()| file.metadata()).map_err(|error| {
            // Half a dump is of no use, and may be what has filled the disk.
            _ = fs::remove_file(order.path);
            format!("Unable to write {name}: {error}")
        })?;
    let (size, seconds) = (size.len(), started.elapsed().as_secs_f64());
    Ok(format!("Heap dump file created [{size} bytes in {seconds:.3} secs]"))
}
// ANCHOR_END: write_file

// ANCHOR: out_of_memory
/// Does what the flags ask, just before an `OutOfMemoryError` is thrown. The frames that filled the
/// heap are still on the stack, and all that they refer to is still alive.
pub(crate) fn on_out_of_memory(t: &mut Thread, message: &str) {
    static HAS_DUMPED: AtomicBool = AtomicBool::new(false);
    let say = |line: &str| _ = writeln!(io::stdout(), "{line}");
    if HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR.get() {
        t.stop_the_world(|world| {
            if !HAS_DUMPED.swap(true, Relaxed) {
                let path = automatic_path();
                say(&format!("java.lang.OutOfMemoryError: {message}"));
                say(&format!("Dumping heap to {} ...", path.display()));
                let order = Order { path: &path, collect: false, gzip: None };
                let (Ok(outcome) | Err(outcome)) = write_file(world, &order, true);
                say(&outcome);
            }
        });
    }
    // ANCHOR_END: out_of_memory
    if EXIT_ON_OUT_OF_MEMORY_ERROR.get() {
        say(&format!("Terminating due to java.lang.OutOfMemoryError: {message}"));
        t.run_exit_steps();
        ch05_natives::jvm::halt::halt(3);
    }
}

/// The file that `HeapDumpPath` names, or one named after the process in the folder that it names.
fn automatic_path() -> PathBuf {
    let process = std::process::id().to_string();
    let path = PathBuf::from(HEAP_DUMP_PATH.get().replace("%p", &process));
    if path.is_dir() || path.as_os_str().is_empty() {
        path.join(format!("java_pid{process}.hprof"))
    } else {
        path
    }
}
