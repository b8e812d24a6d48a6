//! # Tune a server (lab, about 20 minutes)
//!
//! A server has a heap of 64 MB, and you cannot buy it more. Choose the size of its young generation and
//! its survivor ratio so that it needs no full collection, and at most thirty young ones. A failing test
//! prints the start of the log. Find the sizes that you need from that, without reading the server.
//!
//! - Read:  book/src/ch09/survivors.md
//! - Tests: tests/04_tune_a_server.rs
//! - Run:   cargo learn tune_a_server
//! - Stuck: cargo learn hint tune_a_server

/// The VM's options.
pub const FLAGS: &str = include_str!("04_tune_a_server.flags");

#[path = "tests/04_tune_a_server.rs"]
mod tests;
