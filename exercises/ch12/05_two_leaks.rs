//! # Two leaks (lab, about 20 minutes)
//!
//! The Java program beside this file has two leaks, and the larger hides the smaller. Find them from
//! dumps before you read the code closely. Run it on `siphon` with `-Xmx32m` and
//! `-XX:+HeapDumpOnOutOfMemoryError`, give the dump to `siphon-tools heap`, mend what that accuses, and
//! go round again.
//!
//! - Read:  book/src/ch12/leak.md
//! - Tests: tests/05_two_leaks.rs
//! - Run:   cargo learn two_leaks
//! - Stuck: cargo learn hint two_leaks

/// The class `Main`.
pub const SOURCE: &str = include_str!("05_two_leaks.java");

#[path = "tests/05_two_leaks.rs"]
mod tests;
