//! Solution: a hot loop with no calls left in it. The work is in the Java file beside this one.

/// The class `Till`.
pub const SOURCE: &str = include_str!("07_make_it_inline.java");

#[path = "../../exercises/ch11/tests/07_make_it_inline.rs"]
mod tests;
