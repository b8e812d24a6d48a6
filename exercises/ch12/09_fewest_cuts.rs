//! # The fewest cuts (stretch, about 45 minutes)
//!
//! When no single object owns a leak, the dominator tree hangs it from the root and has no more to say. Answer the
//! question that you would ask next: which references must be cleared to free it? Find as few as there can be, in a
//! graph that may have hundreds of thousands of nodes. `goal` is never the root.
//!
//! - Read:  book/src/ch12/dominators.md
//! - Tests: tests/09_fewest_cuts.rs
//! - Run:   cargo learn fewest_cuts
//! - Stuck: cargo learn hint fewest_cuts

use ch12_tools::heap::{Graph, Node, ROOT};

/// As few references as can be, each as `(from, to)`, without which `goal` could not be reached
/// from [`ROOT`]. If two fields of one object hold the same reference, that pair counts twice.
pub fn fewest_cuts(graph: &Graph, goal: Node) -> Vec<(Node, Node)> {
    todo!("cut {goal} off from {ROOT}, among {} nodes", graph.node_count())
}

#[path = "tests/09_fewest_cuts.rs"]
mod tests;
