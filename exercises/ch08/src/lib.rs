//! What chapter 8's exercises share: VMs to try them on.

#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
pub mod lab;

use ch03_runtime::heap::Cause;
use ch03_runtime::prelude::*;

/// A VM that has a collector but runs no code.
pub fn bare() -> VmBuilder {
    ch08_gc_algorithms::install(ch03_runtime::vm())
}

/// Runs a test in a process of its own, which is also where `vm` is called.
pub fn on(vm: impl FnOnce() -> VmBuilder, test: fn(&mut Thread) -> Result<()>) {
    jdk_samples::isolated(|| lab::boot(vm(), None, test));
}

/// Compiles some Java, and gives `check` what its `static Main.run()` returns on `vm`.
pub fn after_java(
    vm: impl FnOnce() -> VmBuilder,
    source: &str,
    check: impl FnOnce(&mut Thread, Value) + Send + 'static,
) {
    jdk_samples::isolated(|| {
        lab::boot(vm(), Some(&jdk_samples::compile(source)), |t| {
            let class = lab::load(t, "Main")?;
            lab::call(t, class, "run").map(|result| check(t, result))
        });
    });
}

/// Makes an `Object[]`.
pub fn objects(t: &mut Thread, length: i32) -> Result<Handle> {
    let class = t.boot_class("java/lang/Object")?;
    t.new_array(class, length)
}

/// Collects the young objects, or all of them if the collector has no generations.
pub fn collect_young(t: &mut Thread) {
    t.vm.collector.collect(t, Cause::AllocationFailure);
}

/// Collects the whole heap. Whatever survives is old.
pub fn collect_all(t: &mut Thread) {
    t.vm.collector.collect(t, Cause::Requested);
}
