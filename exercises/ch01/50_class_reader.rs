//! # Project: a class-file reader
//!
//! It reads from a stream, so it can never look back, and it returns plain data that borrows
//! nothing. The types that it returns are in `src/owned.rs`. All the others are yours to invent.
//!
//! - Read:  book/src/projects/class-reader.md
//! - Tests: tests/50_class_reader.rs
//! - Run:   cargo learn class_reader
//! - Stuck: cargo learn hint class_reader

use std::io::Read;

use exercises_ch01::owned::*;

/// Reads one class from the front of `input`.
pub fn read(input: &mut dyn Read) -> Result<Class, Malformed> {
    todo!("read a class from {input:p}")
}

#[path = "tests/50_class_reader.rs"]
mod tests;
