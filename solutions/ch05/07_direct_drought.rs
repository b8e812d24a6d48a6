//! Solution: direct buffers that are used again. The work is in the Java file beside this one.

/// The class `Relay`.
pub const SOURCE: &str = include_str!("07_direct_drought.java");

#[path = "../../exercises/ch05/tests/07_direct_drought.rs"]
mod tests;
