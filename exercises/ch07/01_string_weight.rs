//! # Weigh a string (warm-up, about 10 minutes)
//!
//! Work out from its text alone how many bytes of heap a Java string takes: the `String` object, which
//! is 24 bytes, and its array. The last test compares your answers with real strings.
//!
//! - Read:  book/src/ch07/text.md
//! - Tests: tests/01_string_weight.rs
//! - Run:   cargo learn string_weight
//! - Stuck: cargo learn hint string_weight

/// The size of a string with this text, together with its array.
pub fn string_weight(text: &str) -> usize {
    todo!("weigh {text:?}")
}

#[path = "tests/01_string_weight.rs"]
mod tests;
