//! What `System`, `Runtime` and `String` ask of the VM: time, memory, processors and the like.

use std::ffi::c_void;
use std::num::NonZero;
use std::time::{Duration, SystemTime};

use ch03_runtime::flags;
use ch03_runtime::heap::{Cause, Usage};
use ch03_runtime::prelude::*;

use crate::jni::with_current;

flags! { FLAGS:
    ACTIVE_PROCESSOR_COUNT: usize = "ActiveProcessorCount", 0,
        "The number of processors that the program is told of; by default, all that it may use.";
}

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.with_flags(FLAGS)
}

fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// `System.nanoTime`: a clock that starts nowhere in particular, and is never put back.
pub(crate) fn nano_time() -> i64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only fills in `now`.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut now) };
    now.tv_sec * 1_000_000_000 + now.tv_nsec
}

/// `System.currentTimeMillis`.
pub(crate) fn current_time_millis() -> i64 {
    since_epoch().as_millis() as i64
}

fn heap_usage() -> Usage {
    with_current(|t| t.vm.collector.usage())
}

exports! {
    /// `System.arraycopy`.
    fn JVM_ArrayCopy(t, _class: Handle, source: Handle, from: i32, target: Handle, to: i32, count: i32) {
        t.copy_array((source, from), (target, to), count)
    }

    /// `System.identityHashCode`.
    fn JVM_IHashCode(t, object: Handle) -> i32 {
        Ok(t.get(object).map_or(0, Ref::identity_hash))
    }

    /// `String.intern`.
    fn JVM_InternString(t, string: Handle) -> Handle {
        t.intern(string)
    }

    /// The nanoseconds since a given second of the epoch, or -1 if that is too far from now.
    fn JVM_GetNanoTimeAdjustment(_t, _class: Handle, second: i64) -> i64 {
        let now = since_epoch();
        let seconds = (now.as_secs() as i64).saturating_sub(second);
        let is_near = seconds.unsigned_abs() < 1 << 32;
        Ok(if is_near { seconds * 1_000_000_000 + i64::from(now.subsec_nanos()) } else { -1 })
    }

    /// Where the tools look for a VM's files. They must agree on it, whatever `java.io.tmpdir` is.
    fn JVM_GetTemporaryDirectory(t) -> Handle {
        t.new_string("/tmp")
    }
}

plain_exports! {
    /// `System.currentTimeMillis`.
    fn JVM_CurrentTimeMillis(_env: *mut c_void, _class: Handle) -> i64 {
        current_time_millis()
    }

    /// `System.nanoTime`. The network library times its waits by it too.
    fn JVM_NanoTime(_env: *mut c_void, _class: Handle) -> i64 {
        nano_time()
    }

    /// `Runtime.gc`.
    fn JVM_GC() {
        with_current(|t| t.vm.collector.collect(t, Cause::Requested));
    }

    /// `Runtime.totalMemory`.
    fn JVM_TotalMemory() -> i64 {
        heap_usage().committed as i64
    }

    /// `Runtime.freeMemory`.
    fn JVM_FreeMemory() -> i64 {
        let usage = heap_usage();
        usage.committed.saturating_sub(usage.used) as i64
    }

    /// `Runtime.maxMemory`.
    fn JVM_MaxMemory() -> i64 {
        heap_usage().max as i64
    }

    /// `Runtime.availableProcessors`, which heeds the affinity mask and a container's quota.
    fn JVM_ActiveProcessorCount() -> i32 {
        let chosen = NonZero::new(ACTIVE_PROCESSOR_COUNT.get());
        let count = chosen.or_else(|| std::thread::available_parallelism().ok());
        count.map_or(1, |count| count.get().try_into().unwrap_or(i32::MAX))
    }

    /// Whether the library may read a container's limits, as the VM does.
    fn JVM_IsUseContainerSupport() -> bool {
        true
    }

    /// Whether a container is limiting the process's memory.
    fn JVM_IsContainerized() -> bool {
        ch03_runtime::os::container_memory().is_some()
    }

    /// Whether a `long` can be compared and swapped without a lock.
    fn JVM_SupportsCX8() -> bool {
        cfg!(target_has_atomic = "64")
    }

    /// Whether `--enable-preview` was given.
    fn JVM_IsPreviewEnabled() -> bool {
        with_current(|t| t.vm.options.enable_preview)
    }

    /// Whether `java.lang.foreign` can call C.
    fn JVM_IsForeignLinkerSupported() -> bool {
        true
    }
}
