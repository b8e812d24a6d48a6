//! The native methods that no library of the JDK supplies, and so every VM must.

mod image;
mod object;
mod perf;
mod scoped_memory;
mod unsafe_access;
mod unsafe_memory;
mod unsafe_runtime;

use ch03_runtime::prelude::*;

/// The class through which the library reaches past the language. It has three files here.
const UNSAFE: &str = "jdk/internal/misc/Unsafe";
const VECTOR_SUPPORT: &str = "jdk/internal/vm/vector/VectorSupport";

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    let parts = [
        image::install,
        object::install,
        perf::install,
        scoped_memory::install,
        unsafe_access::install,
        unsafe_memory::install,
        unsafe_runtime::install,
        install_vector_support,
    ];
    let vm = parts.into_iter().fold(vm, |vm, install| install(vm));
    // HotSpot binds these classes' natives when they ask it to. Ours are found by name.
    [UNSAFE, perf::PERF, scoped_memory::ACCESS, "java/lang/invoke/MethodHandleNatives"]
        .into_iter()
        .fold(vm, |vm, class| vm.native(class, "registerNatives", |_: &mut Thread| Ok(())))
}

/// Told that we have no vector registers to offer, the Vector API does its sums in plain Java.
fn install_vector_support(vm: VmBuilder) -> VmBuilder {
    vm.native(VECTOR_SUPPORT, "registerNatives()I", |_: &mut Thread| Ok(0))
        .native(VECTOR_SUPPORT, "getMaxLaneCount", |_: &mut Thread| Ok(-1))
        .native(VECTOR_SUPPORT, "getCPUFeatures", |t: &mut Thread| t.new_string(""))
}
