//! # Who goes first? (lab, about 20 minutes)
//!
//! Read `exercises/ch04/labs/Harbour.java`, and do not run it. For each of its four scenes, write down the
//! types whose `<clinit>` starts to run, in the order in which they start. Leave out `Harbour` and the JDK.
//!
//! The tests compare your lists with the VM's log. They tell you where a list first goes wrong, and not what
//! should be there.
//!
//! - Read:  book/src/ch04/initialising.md
//! - Tests: tests/07_who_goes_first.rs
//! - Run:   cargo learn who_goes_first
//! - Stuck: cargo learn hint who_goes_first

/// The class `Prediction`.
pub const SOURCE: &str = include_str!("07_who_goes_first.java");

#[path = "tests/07_who_goes_first.rs"]
mod tests;
