//! # Read the counters (build, about 20 minutes)
//!
//! The chapter writes a file of counters. Write the other side: given its bytes and a name, return that
//! counter's value. With this, a monitoring agent can watch a JVM without starting one. It must not panic
//! or loop on a file that is damaged, since a VM may have died in the middle of writing it.
//!
//! - Read:  book/src/ch12/counters.md
//! - Tests: tests/01_read_counters.rs
//! - Run:   cargo learn read_counters
//! - Stuck: cargo learn hint read_counters

/// The value of the counter with this name, if the file has one and it is a number.
///
/// The file may be cut short or be no file of counters at all, and then the answer is `None`.
pub fn counter(file: &[u8], name: &str) -> Option<i64> {
    todo!("find {name} in {} bytes, starting at {:?}", file.len(), word(file, 24))
}

/// The four-byte number at an offset, if the bytes reach that far.
fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

#[path = "tests/01_read_counters.rs"]
mod tests;
