//! # Which Java? (warm-up, about 10 minutes)
//!
//! A deployment has died with "class file version 65.0", and nobody remembers which Java that is.
//! Write `which_java`, which answers from a file's first eight bytes.
//!
//! Majors 45 to 48 are `Java 1.1` to `Java 1.4`, and 49 is `Java 5`. From Java 12 on, a minor
//! version of 65535 adds ` with --enable-preview`. Return `None` if the bytes are too few, the
//! magic is wrong, or the major is below 45.
//!
//! - Read:  book/src/ch01/bytes.md
//! - Tests: tests/01_which_java.rs
//! - Run:   cargo learn which_java
//! - Stuck: cargo learn hint which_java

use ch01_classfile::Reader;

/// The Java that a class file needs, such as `Java 17`. None if these bytes are not one.
pub fn which_java(bytes: &[u8]) -> Option<String> {
    todo!("read the header from {:?}", Reader::new(bytes))
}

#[path = "tests/01_which_java.rs"]
mod tests;
