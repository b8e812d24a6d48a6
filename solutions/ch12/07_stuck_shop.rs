//! Solution: a shop whose threads never wait in a circle. The work is in the Java file beside this one.

/// The class `Shelf`.
pub const SOURCE: &str = include_str!("07_stuck_shop.java");

#[path = "../../exercises/ch12/tests/07_stuck_shop.rs"]
mod tests;
