//! # The optional jar (lab, about 15 minutes)
//!
//! Turbo is an optional library, and `Archiver` touches it only when it is asked to be fast. Yet customers
//! who do not have it get a `NoClassDefFoundError` before a line of `Archiver` has run.
//!
//! Change `Archiver` so that the plain way loads nothing of Turbo's, whether it is on the class path or not.
//! The fast way must work as it does now: it falls back when Turbo jams, and for no other exception. You
//! need no reflection.
//!
//! - Read:  book/src/ch02/verifying.md
//! - Tests: tests/09_optional_jar.rs
//! - Run:   cargo learn optional_jar
//! - Stuck: cargo learn hint optional_jar

/// The class `Archiver`.
pub const SOURCE: &str = include_str!("09_optional_jar.java");

#[path = "tests/09_optional_jar.rs"]
mod tests;
