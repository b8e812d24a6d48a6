//! Chapter 5's tests. The oracles are HotSpot, running the same C libraries, and `jni.h`.

mod book;
mod cc;
mod jni;
mod reflection;

/// The chapter's step programs.
#[path = "../../examples"]
#[allow(dead_code, reason = "each is a program of its own")]
mod steps {
    pub mod boot;
    pub mod call_c;
    pub mod impostor;
    pub mod symbols;
    pub mod table;
}

use std::fs;
use std::path::Path;

use jdk_samples::{Output, jdk, sample};
use pretty_assertions::assert_eq;

/// The VM so far.
const VM: &str = env!("CARGO_BIN_EXE_ch05-natives");

/// Runs a sample that has a C half beside it.
fn run_with_c(name: &str, vm: impl AsRef<Path>, arguments: &[&str]) -> Output {
    let sample = sample(&format!("ch05/{name}"));
    let library =
        cc::library(name, &fs::read_to_string(sample.file().with_extension("c")).unwrap());
    let path = format!("-Djava.library.path={}", library.path().display());
    // From JDK 24, native code draws a warning unless the command line allows it.
    let flags = [&path, "--enable-native-access=ALL-UNNAMED", name];
    sample.classes().run_on(vm, &[&flags, arguments].concat())
}

/// What such a sample prints, which must be what it prints on HotSpot.
fn same_with_c(name: &str, arguments: &[&str]) -> String {
    let [ours, theirs] = [VM.into(), jdk().java()].map(|vm| run_with_c(name, vm, arguments));
    assert_eq!((ours.text(), ours.status), (theirs.text(), theirs.status));
    ours.text()
}
