//! # Be the verifier (stretch, about 30 minutes)
//!
//! The JDK implements `Field.set` in Java. Write it as the VM would, so that no arguments can make
//! it corrupt the heap.
//!
//! For an instance field, a null object is a `NullPointerException`, and an object that does not have
//! the field is an `IllegalArgumentException`. For a static field the object is ignored. A `final`
//! field is an `IllegalAccessException`. A primitive arrives in a box and may be widened, and any
//! value that does not suit the field is an `IllegalArgumentException`.
//!
//! - Read:  book/src/ch05/reflection.md
//! - Tests: tests/06_field_set.rs
//! - Run:   cargo learn field_set
//! - Stuck: cargo learn hint field_set

use ch03_runtime::prelude::*;
use ch05_natives::reflect;

/// Stores `value` in a field of `object`. Either handle may be null.
pub fn set(t: &mut Thread, field: FieldRef, object: Handle, value: Handle) -> Result<()> {
    todo!("set {field}")
}

#[path = "tests/06_field_set.rs"]
mod tests;
