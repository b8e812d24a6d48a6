//! Decides how handlers pass control to each other.
//!
//! Threading needs every handler's last call to become a jump. Rust does not promise that, so we
//! rely on it only in optimised builds by a compiler that it has been tested with.

use std::env;
use std::process::Command;

const TESTED_COMPILERS: [&str; 1] = ["rustc 1.100."];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(threaded)");
    let compiler = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let version = Command::new(compiler).arg("--version").output().map(|output| output.stdout);
    let is_tested = |version: Vec<u8>| {
        TESTED_COMPILERS.iter().any(|tested| version.starts_with(tested.as_bytes()))
    };
    let is_optimised = env::var("OPT_LEVEL").is_ok_and(|level| ["2", "3"].contains(&&*level));
    if is_optimised && version.is_ok_and(is_tested) {
        println!("cargo::rustc-cfg=threaded");
    }
}
