//! Chapter 4's tests. HotSpot and the stack machine say what the right answers are.

mod book;
mod figures;
mod forms;
mod generator;
mod program;
mod running;
mod stack_machine;
mod threads;

/// The chapter's step programs, whose `main`s only print a report.
#[path = "../../examples"]
#[allow(dead_code, clippy::duplicate_mod, reason = "each is a program of its own")]
mod steps {
    pub mod before;
    pub mod form;
    pub mod resolve;
    pub mod savings;
    pub mod trace;
}

use std::path::PathBuf;

use ch02_classloader::ClassPath;
use ch03_runtime::VmBuilder;

/// The VM so far.
const VM: &str = env!("CARGO_BIN_EXE_ch04-interpreter");

/// The same, to be run in this process, with classes from these folders.
fn vm_with(folders: impl IntoIterator<Item = PathBuf>) -> VmBuilder {
    let mut vm = ch04_interpreter::vm();
    vm.options.boot_path = ClassPath::new(folders).unwrap();
    vm
}
