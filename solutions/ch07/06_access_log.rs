//! Solution: a log that keeps each repeated text once. The work is in the Java file beside this one.

/// The class `Hit`.
pub const SOURCE: &str = include_str!("06_access_log.java");

#[path = "../../exercises/ch07/tests/06_access_log.rs"]
mod tests;
