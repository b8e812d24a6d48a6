//! The native methods of `java.lang.Thread`: sleeping, interrupting, and looking at other threads.
//!
//! We have no continuations. The library then gives each virtual thread an OS thread of its own,
//! so the current thread and its carrier are always one and the same.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use ch03_runtime::prelude::*;
use ch03_runtime::thread::Status;
use ch03_runtime::{Frame, flag};
use rustc_hash::FxHashMap;

use super::stack_trace::new_elements;
use super::thread::{self, THREAD, THREAD_CLASS, peer_of};

static SCOPED_VALUE_CACHE: KnownField<Handle> = KnownField::new(THREAD, "vmScopedValueCache");
static TRACE_CLASS: KnownClass = KnownClass::new("[Ljava/lang/StackTraceElement;");

/// The library counts thread ids here. It gives the main thread a fixed one, of at most three.
static NEXT_THREAD_ID: AtomicI64 = AtomicI64::new(4);

/// These skip libjava: `JVM_Sleep` counts milliseconds in one JDK and nanoseconds in another, and
/// the rest do less work than a JNI call does.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    let millis = |t: &mut Thread, millis: i64| sleep(t, millis, Duration::from_millis);
    let nanos = |t: &mut Thread, nanos: i64| sleep(t, nanos, Duration::from_nanos);
    vm.inject(&SCOPED_VALUE_CACHE)
        .native(THREAD, "sleep(J)V", millis)
        .native(THREAD, "sleep0(J)V", nanos)
        .native(THREAD, "sleepNanos0(J)V", nanos)
        .native(THREAD, "currentCarrierThread", |t: &mut Thread| Ok(current(t)))
        .native(THREAD, "scopedValueCache", |t: &mut Thread| {
            Ok(SCOPED_VALUE_CACHE.get(t, current(t)))
        })
        .native(THREAD, "setScopedValueCache", |t: &mut Thread, cache: Handle| {
            SCOPED_VALUE_CACHE.set(t, current(t), cache);
            Ok(())
        })
}

fn current(t: &Thread) -> Handle {
    t.java_thread().into()
}

fn sleep(t: &mut Thread, time: i64, unit: fn(u64) -> Duration) -> Result<()> {
    match u64::try_from(time) {
        Err(_) => return Err(t.throw(errors::ILLEGAL_ARGUMENT, "timeout value is negative")),
        Ok(0) => t.blocking(std::thread::yield_now),
        Ok(time) => t.with_status(Status::Sleeping, |t| t.sleep_until(Some(unit(time)), || false)),
    }
    if t.take_interrupt() {
        return Err(t.throw(errors::INTERRUPTED, "sleep interrupted"));
    }
    Ok(())
}

/// What each of these threads is doing at one instant, or `None` for one that is not alive.
fn frames_of(t: &mut Thread, threads: &[Handle]) -> Vec<Option<Vec<Frame>>> {
    t.stop_the_world(|world| {
        let running: FxHashMap<_, _> =
            world.threads().filter_map(|it| Some((it.java_thread()?.oop(), it))).collect();
        let frames = |&thread: &Handle| {
            let thread = world.current().get(thread).filter(|&it| peer_of(it).is_some())?;
            Some(running.get(&thread.oop()).map_or(Vec::new(), |it| it.frames_for(world.current())))
        };
        threads.iter().map(frames).collect()
    })
}

/// Suspends or resumes a thread, if it is alive. One that has only just been started may not have
/// joined the VM yet, and is waited for.
fn set_suspended(t: &mut Thread, thread: Handle, is_suspended: bool) -> Result<()> {
    while let Some(peer) = peer_of(t.object(thread)) {
        let is_done = t.stop_the_world(|world| {
            let target = world.threads().find(|it| Arc::ptr_eq(&it.peer, &peer));
            target.map(|target| world.set_suspended(target, is_suspended)).is_some()
        });
        // A thread that has suspended itself stops here.
        t.blocking(std::thread::yield_now);
        if is_done {
            break;
        }
    }
    Ok(())
}

exports! {
    /// `Thread.currentThread`.
    fn JVM_CurrentThread(t, _class: Handle) -> Handle {
        Ok(current(t))
    }

    /// `Thread.start0`.
    fn JVM_StartThread(t, this: Handle) {
        thread::start(t, this)
    }

    /// `Thread.yield`.
    fn JVM_Yield(t, _class: Handle) {
        t.blocking(std::thread::yield_now);
        Ok(())
    }

    /// Wakes a thread, whichever way it is asleep. The library has already set its flag.
    fn JVM_Interrupt(t, this: Handle) {
        if let Some(peer) = peer_of(t.object(this)) {
            peer.permit.unpark();
            peer.wakeup.unpark();
        }
        Ok(())
    }

    /// Records a priority. As with HotSpot on Linux, the scheduler is not told.
    fn JVM_SetThreadPriority(t, this: Handle, priority: i32) {
        thread::PRIORITY.set(t, this, priority);
        Ok(())
    }

    /// `Thread.holdsLock`.
    fn JVM_HoldsLock(t, _class: Handle, object: Handle) -> bool {
        let object = t.non_null(object)?;
        Ok(t.vm.locks.holds(t.object(object)))
    }

    /// Passes a new name on to the OS, which lets a thread rename only itself.
    fn JVM_SetNativeThreadName(t, this: Handle, name: Handle) {
        if t.same(this, current(t)) {
            thread::set_native_name(&t.text(name));
        }
        Ok(())
    }

    /// The threads that are alive, less the virtual ones.
    fn JVM_GetAllThreads(t, _class: Handle) -> Handle {
        let mut threads = thread::all_threads(t);
        threads.retain(|&it| t.class_of(it).name() != "java/lang/ThreadBuilders$BoundVirtualThread");
        let class = THREAD_CLASS.get(t)?;
        t.array_of_objects(class, threads, |_, thread| Ok(thread))
    }

    /// A stack trace for each of these threads, with even the hidden frames.
    fn JVM_DumpThreads(t, _class: Handle, threads: Handle) -> Handle {
        let traces = frames_of(t, &t.objects(threads));
        let class = TRACE_CLASS.get(t)?;
        t.array_of_objects(class, traces, |t, frames| {
            frames.map_or(Ok(Handle::NULL), |frames| new_elements(t, frames))
        })
    }

    /// One thread's stack trace, as an exception would have recorded it.
    fn JVM_GetStackTrace(t, this: Handle) -> Handle {
        let Some(mut frames) = frames_of(t, &[this]).pop().flatten() else {
            return Ok(Handle::NULL);
        };
        frames.retain(|frame| !frame.method.is_hidden());
        if let limit @ 1.. = flag::MAX_JAVA_STACK_TRACE_DEPTH.get() {
            frames.truncate(limit);
        }
        new_elements(t, frames)
    }

    /// The address of the counter from which the library takes thread ids.
    fn JVM_GetNextThreadIdOffset(_t, _class: Handle) -> i64 {
        Ok(NEXT_THREAD_ID.as_ptr() as i64)
    }

    /// Recovers the bindings that a VM has wiped from a thread. We never wipe any.
    fn JVM_FindScopedValueBindings(_t, _class: Handle) -> Handle {
        Ok(Handle::NULL)
    }

    /// Stops a compiler from optimising an object away. The call itself is all that it takes.
    fn JVM_EnsureMaterializedForStackWalk_func(_t, _class: Handle, _object: Handle) {
        Ok(())
    }

    /// Binds no natives, since the library never runs a continuation here.
    fn JVM_RegisterContinuationMethods(_t, _class: Handle) {
        Ok(())
    }

    /// Waits for an unmounted virtual thread to need a monitor. None is ever unmounted.
    fn JVM_TakeVirtualThreadListToUnblock(t, _class: Handle) -> Handle {
        t.blocking(|| loop {
            std::thread::park();
        })
    }

    /// `Thread.stop`, which JDK 20 removed. A thread may still stop itself.
    fn JVM_StopThread(t, this: Handle, error: Handle) {
        match peer_of(t.object(this)) {
            _ if t.same(this, current(t)) => Err(t.throw_object(error)),
            Some(_) => Err(t.throw(errors::UNSUPPORTED_OPERATION, "Siphon cannot stop another thread")),
            None => Ok(()),
        }
    }

    /// `Thread.suspend`, which JDK 20 removed.
    fn JVM_SuspendThread(t, this: Handle) {
        set_suspended(t, this, true)
    }

    /// `Thread.resume`.
    fn JVM_ResumeThread(t, this: Handle) {
        set_suspended(t, this, false)
    }
}

plain_exports! {
    /// Whether virtual threads can be unmounted.
    fn JVM_IsContinuationsSupported() -> bool {
        false
    }
}
