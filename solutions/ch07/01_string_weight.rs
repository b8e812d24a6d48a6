//! Solution: the bytes of heap that a string takes.

/// The size of a string with this text, together with its array.
pub fn string_weight(text: &str) -> usize {
    // SOLUTION
    let width = if text.chars().all(|c| u32::from(c) < 256) { 1 } else { 2 };
    let array = 16 + width * text.encode_utf16().count();
    24 + array.next_multiple_of(8)
    // STARTER
    // todo!("weigh {text:?}")
    // END
}

#[path = "../../exercises/ch07/tests/01_string_weight.rs"]
mod tests;
