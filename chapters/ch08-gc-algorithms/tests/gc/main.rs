//! The collector, first on a VM that runs no code and then under Java programs.

mod book;
#[path = "../../../ch05-natives/tests/natives/cc.rs"]
mod cc;
mod compiled;
mod figures;
mod heap;
mod programs;
mod references;
mod steps;
mod verifier;

use std::path::PathBuf;

use ch03_runtime::prelude::*;
// `figures` compiles the library's own `cheney.rs`, which looks for this here.
use ch08_gc_algorithms::trace;
use jdk_samples::{jdk, sample, shape};

const VM: &str = env!("CARGO_BIN_EXE_ch08-gc-algorithms");
const COLLECTORS: [&str; 4] =
    ["-XX:+UseSerialGC", "-XX:+UseMarkSweepGC", "-XX:+UseSemiSpaceGC", "-XX:+UseMarkCompactGC"];

/// What a sample prints on this chapter's VM, and on HotSpot.
fn on_both(name: &str, flags: &[&str]) -> [String; 2] {
    [PathBuf::from(VM), jdk().java()].map(|vm| sample(name).run_with(vm, flags).success())
}

/// Keeps an output whose numbers vary for the book, and replaces it only if more than they change.
fn shows_shape(name: &str, text: &str) {
    let file = format!("{}/tests/gc/snapshots/gc__{name}.snap", env!("CARGO_MANIFEST_DIR"));
    let is_same =
        std::fs::read_to_string(file).is_ok_and(|old| shape(&old).ends_with(&shape(text)));
    if jdk().is_reference() && !is_same {
        insta::assert_snapshot!(name, text);
    }
}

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
