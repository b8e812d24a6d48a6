//! # The access log (lab, about 15 minutes)
//!
//! An analyser keeps every line of a web server's log in memory, as a `Hit`. Bring a hit down to 160 bytes of
//! heap, and have it give back the same three strings. The tests weigh the heap after a collection.
//!
//! They also read `-XX:+PrintStringTableStatistics`: the table may gain no more than 1,000 entries. Look at
//! what the lines are like, in `exercises/ch07/labs/Analyser.java`, before you choose what to share.
//!
//! - Read:  book/src/ch07/using.md
//! - Tests: tests/06_access_log.rs
//! - Run:   cargo learn access_log
//! - Stuck: cargo learn hint access_log

/// The class `Hit`.
pub const SOURCE: &str = include_str!("06_access_log.java");

#[path = "tests/06_access_log.rs"]
mod tests;
