//! Solution: a class that links without its optional library. The work is in the Java file beside this one.

/// The class `Archiver`.
pub const SOURCE: &str = include_str!("09_optional_jar.java");

#[path = "../../exercises/ch02/tests/09_optional_jar.rs"]
mod tests;
