//! # Find it before production does (build, about 20 minutes)
//!
//! A missing method can hide for as long as nobody calls it. Write the tool that would have warned you:
//! `broken_links` resolves everything in a class's pool now, and reports each different error once.
//!
//! Use `resolve::class`, `resolve::field` and `resolve::method`. After an `Err`, `t.catch()` takes the
//! exception and `t.describe` spells it. None of the program's own code may run.
//!
//! - Read:  book/src/ch04/resolving.md
//! - Tests: tests/04_broken_links.rs
//! - Run:   cargo learn broken_links
//! - Stuck: cargo learn hint broken_links

use ch01_classfile::{Constant, MemberKind};
use ch03_runtime::prelude::*;
use ch04_interpreter::resolve;

/// Resolves every class, field and method that a class mentions. Returns what was thrown, as
/// `t.describe` puts it, with no line twice.
pub fn broken_links(t: &mut Thread, class: ClassRef) -> Vec<String> {
    let pool = &class.file().expect("the class has a file").pool;
    let is_field = |it| matches!(it, Constant::Member { kind: MemberKind::Field, .. });
    let fields = pool.indexes().filter(|&index| pool.get(index).is_ok_and(is_field)).count();
    _ = resolve::class(t, class, class.file().unwrap().this_class);
    todo!("resolve the {fields} fields, and the classes and methods too")
}

#[path = "tests/04_broken_links.rs"]
mod tests;
