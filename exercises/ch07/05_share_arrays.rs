//! # Sharing behind the program's back (stretch, about 30 minutes)
//!
//! A VM may not merge two equal strings, because `==` would notice. It may merge their arrays, which no
//! program can see. Do that for a list of strings, as `-XX:+UseStringDeduplication` does for a heap, and
//! say exactly how many bytes you have freed. Some of the strings may share an array already.
//!
//! - Read:  book/src/ch07/using.md
//! - Tests: tests/05_share_arrays.rs
//! - Run:   cargo learn share_arrays
//! - Stuck: cargo learn hint share_arrays

use std::collections::{HashMap, HashSet};

use ch03_runtime::prelude::*;
use ch07_strings::Text;

/// A string's array. `string.follow(&VALUE)` reads it, and `string.set(&VALUE, handle)` writes it.
pub static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");

/// Makes equal strings share the array of the first of them. Returns the total size of the arrays
/// that none of these strings uses any longer.
pub fn share_arrays(t: &Thread, strings: &[Handle]) -> usize {
    todo!("deduplicate {} strings in thread {}", strings.len(), t.id())
}

#[path = "tests/05_share_arrays.rs"]
mod tests;
