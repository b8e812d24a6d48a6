//! Closing memory that several threads share.
//!
//! A thread checks that a memory segment is open and then reads it, with no lock in between. The
//! thread that closes the segment has already marked it closed when it calls us. Before it frees
//! the memory, it must outwait anybody who checked just before that.

use std::ops::ControlFlow;

use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;

/// Every check, and the access after it, happens within one call to this class.
pub(super) const ACCESS: &str = "jdk/internal/misc/ScopedMemoryAccess";

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(ACCESS, "closeScope0", &close as NativeFn)
}

fn is_accessing(thread: &Thread) -> bool {
    let found = thread.walk(|frame| {
        let is_access = frame.method.class.name() == ACCESS;
        if is_access { ControlFlow::Break(frame.method) } else { ControlFlow::Continue(()) }
    });
    found.is_some_and(|method| !method.name().starts_with("closeScope"))
}

fn close(t: &mut Thread, method: MethodRef, _: &[Value]) -> Result<Value> {
    let accessors = |t: &mut Thread| -> Vec<u32> {
        t.stop_the_world(|world| {
            world.threads().filter(|it| is_accessing(it)).map(Thread::id).collect()
        })
    };
    // A thread that has once been seen outside will find the segment closed if it comes back.
    let mut suspects = accessors(t);
    while !suspects.is_empty() {
        t.blocking(std::thread::yield_now);
        let still = accessors(t);
        suspects.retain(|id| still.contains(id));
    }
    Ok(if method.descriptor().ends_with('Z') { true.into() } else { Value::Void })
}
