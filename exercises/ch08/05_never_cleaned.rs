//! # Never cleaned (lab, about 10 minutes)
//!
//! A `Connection` borrows a port from a pool. Callers ought to close it, and for those who forget there
//! is a `Cleaner`. Yet the pool runs dry, and a heap dump is full of connections that nobody is using.
//!
//! The bug is in the Java file. Find the path from a root to a forgotten connection, and cut it.
//!
//! - Read:  book/src/ch08/finalizers.md
//! - Tests: tests/05_never_cleaned.rs
//! - Run:   cargo learn never_cleaned
//! - Stuck: cargo learn hint never_cleaned

/// The class `Connection`.
pub const SOURCE: &str = include_str!("05_never_cleaned.java");

#[path = "tests/05_never_cleaned.rs"]
mod tests;
