//! # What grew? (warm-up, about 10 minutes)
//!
//! One histogram says what is large. Two, taken a few minutes apart, say what is growing, and cost far less than a
//! dump. Given two outputs of `jmap -histo:live`, list the classes whose bytes have gone up. Leave the module out
//! of a class's name. Rows with the same name count as one.
//!
//! - Read:  book/src/ch12/histogram.md
//! - Tests: tests/08_what_grew.rs
//! - Run:   cargo learn what_grew
//! - Stuck: cargo learn hint what_grew

use std::collections::BTreeMap;

/// The classes that take more bytes in `after` than in `before`, and how many more. The one that
/// has grown most comes first, and a tie goes by name.
pub fn growth<'h>(before: &'h str, after: &'h str) -> Vec<(&'h str, i64)> {
    let mut changes = BTreeMap::<&str, i64>::new();
    todo!("compare\n{before}\nwith\n{after}")
}

#[path = "tests/08_what_grew.rs"]
mod tests;
