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

use ch08_gc_algorithms::{NEW_SIZE, SURVIVOR_RATIO};

/// Sets the flags. The collector is Serial, and the heap is fixed at 64 MB.
pub fn tune() {
    NEW_SIZE.set(16 << 20); // -Xmn16m
    SURVIVOR_RATIO.set(8); // -XX:SurvivorRatio=8
}

#[path = "tests/04_tune_a_server.rs"]
mod tests;
