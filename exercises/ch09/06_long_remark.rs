//! # A longer remark (lab, about 20 minutes)
//!
//! Here is another server whose remark is too long. Change its flags until the remark has at most 4 MB of young
//! objects to walk through, and do not promote the requests that are in flight. You cannot change the size of
//! either generation.
//!
//! The chapter's cure is not enough this time. A failing test prints the end of the log, with the table of ages.
//!
//! - Read:  book/src/ch09/remark.md
//! - Tests: tests/06_long_remark.rs
//! - Run:   cargo learn long_remark
//! - Stuck: cargo learn hint long_remark

/// The VM's options.
pub const FLAGS: &str = include_str!("06_long_remark.flags");

#[path = "tests/06_long_remark.rs"]
mod tests;
