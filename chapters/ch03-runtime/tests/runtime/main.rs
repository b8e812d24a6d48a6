//! Chapter 3's tests. A process can start only one VM, so each test has a process of its own.

mod book;
mod classes;
mod figures;
mod heap;
mod threads;

/// The chapter's step programs, whose `main`s only print a report.
#[path = "../../examples"]
#[allow(dead_code, reason = "each is a program of its own")]
mod steps {
    pub mod bump;
    pub mod frames;
    pub mod mark_word;
    pub mod metadata;
    pub mod moving;
    pub mod safepoints;
}

use ch03_runtime::{Result, Thread, lab};

/// Runs a test on the VM so far.
#[track_caller]
fn on_vm(test: impl FnOnce(&mut Thread) -> Result<()> + Send + 'static) {
    jdk_samples::isolated(|| lab::run(ch03_runtime::vm(), test).unwrap());
}

/// The class and the message of the exception that something has thrown.
#[track_caller]
fn failure<T>(t: &Thread, result: Result<T>) -> String {
    assert!(result.is_err(), "nothing was thrown");
    t.describe(t.catch()).trim_end().to_owned()
}

#[test]
fn the_compiler_rejects_a_ref_that_outlives_a_safepoint() {
    trybuild::TestCases::new().compile_fail("tests/rejected/*.rs");
}
