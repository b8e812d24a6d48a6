//! # A slow start (lab, about 15 minutes)
//!
//! A word processor fetches a dictionary and loads its fonts just to print its version. Change `Tool` so that
//! each command initialises only the classes that it needs. A failing test quotes `-Xlog:class+init`, which
//! names the line that woke each one.
//!
//! There is still to be one `Dictionary` and one `Fonts` at most, however many threads ask. And if the
//! dictionary's server is down, `spell` must throw what the constructor threw, and work when the server is
//! back.
//!
//! - Read:  book/src/ch04/initialising.md
//! - Tests: tests/08_slow_start.rs
//! - Run:   cargo learn slow_start
//! - Stuck: cargo learn hint slow_start

/// The class `Tool`.
pub const SOURCE: &str = include_str!("08_slow_start.java");

#[path = "tests/08_slow_start.rs"]
mod tests;
