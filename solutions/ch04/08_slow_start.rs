//! Solution: a tool that wakes only what it uses. The work is in the Java file beside this one.

/// The class `Tool`.
pub const SOURCE: &str = include_str!("08_slow_start.java");

#[path = "../../exercises/ch04/tests/08_slow_start.rs"]
mod tests;
