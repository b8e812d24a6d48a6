//! Building a native library, with the C compiler that Rust already needs for linking.

use std::fs;
use std::process::Command;

use jdk_samples::{jdk, run};
use tempfile::TempDir;

/// Compiles C into `libNAME.so`, in a folder of its own.
pub fn library(name: &str, source: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("native.c"), source).expect("a temporary file");
    let mut cc = Command::new("cc");
    for headers in ["include", "include/linux"] {
        cc.arg("-I").arg(jdk().home().join(headers));
    }
    cc.args(["-shared", "-fPIC", "-pthread", "native.c", "-o", &format!("lib{name}.so")]);
    run(cc.current_dir(&folder)).success();
    folder
}
