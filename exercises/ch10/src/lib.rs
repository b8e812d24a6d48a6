//! What chapter 10's exercises share: other threads, and a way to run Java on a VM of their choosing.

pub mod crowd;
#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use ch03_runtime::prelude::*;

/// Compiles some Java, runs its `static Main.run()` on `vm`, and returns the `int` that it gives.
/// A process can do this only once.
pub fn run_java(vm: VmBuilder, source: &str) -> i32 {
    lab::boot(vm, Some(&jdk_samples::compile(source)), |t| {
        let class = lab::load(t, "Main")?;
        lab::call(t, class, "run").map(|result| result.get())
    })
}
