//! Solution: a program with no data race left in it. The work is in the Java file beside this one.

/// The class `Main`.
pub const SOURCE: &str = include_str!("02_racy_till.java");

#[path = "../../exercises/ch10/tests/02_racy_till.rs"]
mod tests;
