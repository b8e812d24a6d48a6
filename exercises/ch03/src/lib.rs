//! What the tests of chapter 3's exercises share.

use ch03_runtime::{Result, Thread, VmBuilder, lab};

/// Runs a test on the VM so far, in a process of its own.
pub fn on_vm(test: impl FnOnce(&mut Thread) -> Result<()> + Send + 'static) {
    on(ch03_runtime::vm(), test);
}

/// Runs a test on the given VM, in a process of its own.
pub fn on(vm: VmBuilder, test: impl FnOnce(&mut Thread) -> Result<()> + Send + 'static) {
    jdk_samples::isolated(|| lab::run(vm, test).unwrap_or_else(|error| panic!("{error}")));
}
