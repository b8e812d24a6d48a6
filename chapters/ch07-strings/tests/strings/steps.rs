//! The step programs, whose output the book shows.

#![allow(clippy::duplicate_mod, reason = "each step is a program, with its own copy of `lab`")]

use jdk_samples::{isolated_output, jdk};

#[path = "../../examples/buckets.rs"]
mod buckets;
#[path = "../../examples/bytes.rs"]
mod bytes;
#[path = "../../examples/forget.rs"]
mod forget;
#[path = "../../examples/lazy.rs"]
mod lazy;
#[path = "../../examples/pinned.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod pinned;

fn shows<R>(name: &str, step: impl FnOnce() -> R) {
    insta::assert_snapshot!(name, isolated_output(|| drop(step())).success());
}

/// Runs `Orders`, whose last line also links a concatenation. How many roots that takes depends
/// on the JDK, so only the reference has a snapshot.
fn leaves(name: &str, vm: fn() -> ch03_runtime::VmBuilder, check: fn(pinned::Roots) -> bool) {
    let text = isolated_output(|| assert!(check(pinned::run(vm())))).success();
    if jdk().is_reference() {
        insta::assert_snapshot!(name, text);
    }
}

#[test]
fn the_last_chapter_keeps_every_order_alive() {
    leaves("before", ch06_invokedynamic::vm, |roots| roots.strong > 999_000 && roots.weak == 0);
}

#[test]
fn this_chapter_keeps_none_alive() {
    leaves("after", ch07_strings::vm, |roots| roots.strong < 2000 && roots.weak > 999_000);
}

#[test]
fn a_literal_is_interned_when_it_is_first_used() {
    shows("lazy", lazy::main);
}

#[test]
fn a_string_is_bytes_and_a_coder() {
    shows("bytes", bytes::main);
}

#[test]
fn a_fixed_table_takes_quadratic_time() {
    shows("buckets", buckets::main);
}

#[test]
fn the_table_grows_and_forgets() {
    shows("forget", forget::main);
}
