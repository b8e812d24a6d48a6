//! # The racy till (lab, about 15 minutes)
//!
//! The Java program beside this file banks 1200 nearly every time. The test runs it under
//! `-XX:+DetectRaces`, and shows you the reports. There are three mistakes. Mend them, using `volatile`
//! on one field at most.
//!
//! - Read:  book/src/ch10/detector.md
//! - Tests: tests/02_racy_till.rs
//! - Run:   cargo learn racy_till
//! - Stuck: cargo learn hint racy_till

/// The class `Main`.
pub const SOURCE: &str = include_str!("02_racy_till.java");

#[path = "tests/02_racy_till.rs"]
mod tests;
