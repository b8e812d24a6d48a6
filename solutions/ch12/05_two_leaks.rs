//! Solution: a program that lets go of its tables. The work is in the Java file beside this one.

/// The class `Main`.
pub const SOURCE: &str = include_str!("05_two_leaks.java");

#[path = "../../exercises/ch12/tests/05_two_leaks.rs"]
mod tests;
