//! # Be javac for a moment (warm-up, about 10 minutes)
//!
//! For `if (a < b) { ... }`, javac loads both numbers, compares them, and then branches *past* the body
//! if the condition is false. Choose those two instructions for each of the six operators, by name.
//!
//! The first is `dcmpl` or `dcmpg`. The second is one of `ifeq`, `ifne`, `iflt`, `ifge`, `ifgt` and
//! `ifle`. The tests assemble your choice and run it on the stack machine. With NaN on either side, only
//! `!=` is true.
//!
//! - Read:  book/src/ch04/numbers.md
//! - Tests: tests/01_skip_unless.rs
//! - Run:   cargo learn skip_unless
//! - Stuck: cargo learn hint skip_unless

/// The two instructions that jump past the body of `if (a OPERATOR b)`, for `double`s that are on
/// the stack already. The operator is one of `<`, `<=`, `>`, `>=`, `==` and `!=`.
pub fn skip_unless(operator: &str) -> [&'static str; 2] {
    todo!("pick a comparison and a branch for {operator}")
}

#[path = "tests/01_skip_unless.rs"]
mod tests;
