//! # Dead stores (stretch, about 45 minutes)
//!
//! After `loads.rs`, `total += n; total += n;` reads the field once, but it still writes it twice. Write
//! the pass that removes a store if, on every path from it, the same address is written again before
//! anybody could see the difference. It must work across branches, for fields and for elements.
//!
//! Most of the work is in deciding who "anybody" is. Make a list before you read the tests. To remove a
//! store, take it out of its block's `body`.
//!
//! - Read:  book/src/ch11/numbering.md
//! - Tests: tests/06_dead_stores.rs
//! - Run:   cargo learn dead_stores
//! - Stuck: cargo learn hint dead_stores

use ch11_jit::ir::{Flow, Graph, Id, Node, Op, Order, Place};

/// A place, and the object and index that say which one.
type Address = (Place, Id, Option<Id>);

/// The address that a load or a store of `place` uses.
fn address(node: &Node, place: Place) -> Address {
    (place, node.inputs[0], (place.inputs() > 1).then(|| node.inputs[1]))
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    todo!("remove the dead stores from {} blocks:\n{graph}", Flow::of(graph).order.len())
}

#[path = "tests/06_dead_stores.rs"]
mod tests;
