//! # A drought of direct memory (lab, about 20 minutes)
//!
//! A relay dies of an `OutOfMemoryError` with its heap nearly empty. It runs with
//! `-XX:MaxDirectMemorySize=4m -XX:+DisableExplicitGC`, and the people who run it will change neither.
//!
//! Change `Relay` so that it needs no collection at all. A message may be larger than the limit. Sends may
//! overlap, even in one thread, and some come from threads that send once and end. The wire takes only direct
//! buffers, and wants at least 16 KB in the average write.
//!
//! - Read:  book/src/ch05/direct.md
//! - Tests: tests/07_direct_drought.rs
//! - Run:   cargo learn direct_drought
//! - Stuck: cargo learn hint direct_drought

/// The class `Relay`.
pub const SOURCE: &str = include_str!("07_direct_drought.java");

#[path = "tests/07_direct_drought.rs"]
mod tests;
