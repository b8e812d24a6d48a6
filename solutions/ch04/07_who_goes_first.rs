//! Solution: four orders of initialisation. The work is in the Java file beside this one.

/// The class `Prediction`.
pub const SOURCE: &str = include_str!("07_who_goes_first.java");

#[path = "../../exercises/ch04/tests/07_who_goes_first.rs"]
mod tests;
