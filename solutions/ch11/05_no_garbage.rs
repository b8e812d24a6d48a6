//! Solution: vectors that cost nothing. The work is in the Java file beside this one.

/// The class `Cart`.
pub const SOURCE: &str = include_str!("05_no_garbage.java");

#[path = "../../exercises/ch11/tests/05_no_garbage.rs"]
mod tests;
