//! The collector, first on a VM that runs no code and then under Java programs.

mod compiled;
mod heap;
mod programs;
mod verifier;

use ch03_runtime::prelude::*;

/// Runs `body` on a VM that has been given the semi-space collector.
fn with_collector(vm: VmBuilder, body: impl FnOnce(&mut Thread) -> Result<()> + Send + 'static) {
    ch08_gc_algorithms::USE_SEMI_SPACE_GC.set(true);
    let run = |t: &mut Thread| body(t).map_err(|_| t.describe(t.catch()));
    ch08_gc_algorithms::install(vm).run(run).unwrap().unwrap();
}

fn collect(t: &mut Thread) {
    t.vm.collector.collect(t, ch03_runtime::heap::Cause::Requested);
}

/// Makes an `Object[]`.
fn objects(t: &mut Thread, length: i32) -> Result<Handle> {
    let class = t.boot_class("java/lang/Object")?;
    t.new_array(class, length)
}
