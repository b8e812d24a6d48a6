//! Solution: a container that lets its applications go. The work is in the Java file beside this one.

/// The class `Container`.
pub const SOURCE: &str = include_str!("07_redeploy.java");

#[path = "../../exercises/ch08/tests/07_redeploy.rs"]
mod tests;
