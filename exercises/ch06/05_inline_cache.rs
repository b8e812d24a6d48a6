//! # A call site that learns (lab, about 20 minutes)
//!
//! The chapter's `Duck` looks its method up at every call, and so does `Cache`, in
//! `05_inline_cache.java`. Make `miss` retarget the site, so that it looks up each class of receiver
//! only once. The tests run your Java on this chapter's VM.
//!
//! - Read:  book/src/ch06/sites.md
//! - Tests: tests/05_inline_cache.rs
//! - Run:   cargo learn inline_cache
//! - Stuck: cargo learn hint inline_cache

/// The class `Cache`.
pub const SOURCE: &str = include_str!("05_inline_cache.java");

#[path = "tests/05_inline_cache.rs"]
mod tests;
