//! What chapter 9's exercises share: a VM to try them on.

use ch03_runtime::prelude::*;

/// Runs a test in a process of its own, which is also where `vm` is called.
pub fn on(vm: impl FnOnce() -> VmBuilder, test: fn(&mut Thread) -> Result<()>) {
    jdk_samples::isolated(|| ch03_runtime::lab::run(vm(), test).expect("the VM runs"));
}
