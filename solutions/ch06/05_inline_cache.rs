//! Solution: a call site that learns. The work is in the Java file beside this one.

/// The class `Cache`.
pub const SOURCE: &str = include_str!("05_inline_cache.java");

#[path = "../../exercises/ch06/tests/05_inline_cache.rs"]
mod tests;
