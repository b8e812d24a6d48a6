//! # The checks that are left (warm-up, about 10 minutes)
//!
//! Go's compiler will list the bounds checks that it could not remove. Give ours the same switch. Write
//! `checks_left`, which takes a finished graph and returns the lines of Java whose range checks are still
//! inside a loop.
//!
//! Run the tests before you write anything. Each prints its graph, so that you can find the checks by eye.
//!
//! - Read:  book/src/ch11/ranges.md
//! - Tests: tests/01_checks_left.rs
//! - Run:   cargo learn checks_left
//! - Stuck: cargo learn hint checks_left

use std::collections::BTreeSet;

use ch03_runtime::Frame;
use ch11_jit::ir::{Flow, Graph, Op, State};

/// The line of Java at which a state has its innermost frame.
fn line_of(graph: &Graph, state: &State) -> u16 {
    let position = &graph[state.position];
    let frame = Frame { method: position.method, bci: position.bci };
    frame.line().expect("javac has recorded the lines")
}

/// The lines that have a range check inside one of the graph's loops.
pub fn checks_left(graph: &Graph) -> BTreeSet<u16> {
    todo!("find the range checks in the {} loops of\n{graph:#}", Flow::of(graph).loops.len())
}

#[path = "tests/01_checks_left.rs"]
mod tests;
