//! # Make it inline (lab, about 25 minutes)
//!
//! `Till.total` is the hottest method in a shop, and its optimised code still makes calls. Change `Till` until it
//! makes none. The failing test prints what `-XX:+PrintInlining` would, and you cannot change the VM's flags.
//!
//! A till must still obey whichever five rules it is given, and refuse the same items in the same words.
//!
//! - Read:  book/src/ch11/inlining.md
//! - Tests: tests/07_make_it_inline.rs
//! - Run:   cargo learn make_it_inline
//! - Stuck: cargo learn hint make_it_inline

/// The class `Till`.
pub const SOURCE: &str = include_str!("07_make_it_inline.java");

#[path = "tests/07_make_it_inline.rs"]
mod tests;
