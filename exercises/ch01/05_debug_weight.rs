//! # The price of a stack trace (measure, about 15 minutes)
//!
//! Some teams compile with `-g:none` to make their jars smaller. Guess what share of `java.base` is
//! debugging attributes, and then measure it: the last test prints the answer.
//!
//! `debug_weight` adds up the bytes that the attributes named in `DEBUG` take in the file, headers
//! included. Do not count the pool entries that they use.
//!
//! - Read:  book/src/ch01/bytecode.md
//! - Tests: tests/05_debug_weight.rs
//! - Run:   cargo learn debug_weight
//! - Stuck: cargo learn hint debug_weight

use ch01_classfile::{ClassFile, FormatError};

/// The attributes that `javac -g:none` leaves out.
pub const DEBUG: [&str; 4] =
    ["SourceFile", "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable"];

/// How many bytes of the file those attributes take, not counting their constants.
pub fn debug_weight(class: &ClassFile) -> Result<usize, FormatError> {
    todo!("weigh the debugging attributes of {}", class.name()?)
}

#[path = "tests/05_debug_weight.rs"]
mod tests;
