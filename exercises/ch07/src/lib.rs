//! What chapter 7's exercises share: VMs to try them on.

#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
pub mod lab;
pub mod spy;

use ch03_runtime::prelude::*;

/// Runs a test, in a process of its own, on a VM that has a heap but runs no code.
pub fn on_bare(vm: impl FnOnce(VmBuilder) -> VmBuilder, test: fn(&mut Thread) -> Result<()>) {
    jdk_samples::isolated(|| lab::boot(vm(ch03_runtime::vm()), None, test));
}

/// Compiles some Java, and gives `check` what its `static Main.run()` returns on `vm`.
pub fn after_java(
    vm: impl FnOnce() -> VmBuilder,
    source: &str,
    check: fn(&mut Thread, Handle) -> Result<()>,
) {
    jdk_samples::isolated(|| {
        lab::boot(vm(), Some(&jdk_samples::compile(source)), move |t| {
            let class = lab::load(t, "Main")?;
            let result = lab::call(t, class, "run")?;
            check(t, result.get())
        });
    });
}
