//! The Java programs in this folder, and what tests need in order to use them.
//!
//! - [`sample`] and [`compile`] turn a sample or inline Java into cached [`Classes`].
//! - [`run`] and [`isolated`] run a VM, or a test that boots one, in a child process.
//! - [`check_samples`] and [`benchmark`] compare a VM with HotSpot.
//!
//! This is test support, so most functions panic with an explanation where others would return an
//! error. It depends on no chapter: the code that judges the VM shares nothing with it.

mod bench;
mod classes;
mod compare;
mod header;
mod isolate;
mod javac;
mod jdk;
mod process;
mod sample;

use std::env;
use std::path::{Path, PathBuf};

pub use bench::benchmark;
pub use classes::{Classes, Javac, compile, compile_files};
pub use compare::{check_samples, shape};
pub use isolate::{isolated, isolated_output, isolated_within};
pub use jdk::{Jdk, jdk};
#[cfg(target_os = "linux")]
pub use process::die_with_parent;
pub use process::{Output, Status, TIMEOUT, run, run_within};
pub use sample::{Sample, sample, samples};

/// The top folder of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("this crate is inside the repository")
}

/// The folder for everything that can be made again.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Whether `SIPHON_FULL=1` asks for the long form of each test.
pub fn full() -> bool {
    env::var_os("SIPHON_FULL").is_some_and(|value| value == "1")
}
