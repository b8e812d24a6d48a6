//! Solution: a cleaner that runs. The work is in the Java file beside this one.

/// The class `Connection`.
pub const SOURCE: &str = include_str!("05_never_cleaned.java");

#[path = "../../exercises/ch08/tests/05_never_cleaned.rs"]
mod tests;
