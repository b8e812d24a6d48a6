//! # Concatenation without the library (stretch, about 40 minutes)
//!
//! The first `"a" + x` in a program loads dozens of classes. A VM that knows what the bootstrap method
//! means need not run it. Write the body of a static method that does a site's work with a
//! `StringBuilder`. The tests assemble it, link the site straight to it, and check that
//! the library's `CallSite` was never even loaded. `exercises_ch06::quote` spells a string for `ldc`.
//!
//! - Read:  book/src/ch06/cost.md
//! - Tests: tests/06_plain_concat.rs
//! - Run:   cargo learn plain_concat
//! - Stuck: cargo learn hint plain_concat

use exercises_ch06::Concat;

/// The instructions of a static method that has the site's descriptor and does the site's work,
/// one to a line, for chapter 1's assembler.
pub fn instructions(site: &Concat) -> Vec<String> {
    todo!("write the code for {site:?}")
}

#[path = "tests/06_plain_concat.rs"]
mod tests;
