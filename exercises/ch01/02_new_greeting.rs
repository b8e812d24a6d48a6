//! # Make it say hi (build, about 25 minutes)
//!
//! Finish the edit that `sed` could not. `replace_literal` returns a copy of a class file in which
//! each string literal equal to `old` has become `new`, whatever its length. The tests run your
//! class on HotSpot.
//!
//! Nothing else may change its meaning. If there is no such literal, return the bytes as they were.
//! If the new text does not fit in a pool entry, return an error, from `FormatError::new`. The methods
//! of `class.pool`, such as `indexes`, `string` and `offset`, are in
//! `chapters/ch01-classfile/src/pool.rs`.
//!
//! - Read:  book/src/ch01/pool.md
//! - Tests: tests/02_new_greeting.rs
//! - Run:   cargo learn new_greeting
//! - Stuck: cargo learn hint new_greeting

use ch01_classfile::{ClassFile, FormatError, text};

/// A copy of a class file in which the string literal `old` has become `new`.
pub fn replace_literal(bytes: &[u8], old: &str, new: &str) -> Result<Vec<u8>, FormatError> {
    let class = ClassFile::parse(bytes)?;
    // The pool's count is at byte 8. Eight bytes lie between the pool and the first interface.
    let pool_end = class.interfaces.offset() - 8;
    let new = text::to_modified_utf8(new);
    todo!("replace {old:?} with {new:?} in a pool that ends at {pool_end}")
}

#[path = "tests/02_new_greeting.rs"]
mod tests;
