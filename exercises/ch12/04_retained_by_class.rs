//! # Retained, by class (build, about 20 minutes)
//!
//! A histogram of shallow sizes nearly always has `byte[]` at the top. Give it a better column: for each
//! class, the bytes that are dominated by at least one of its objects. No byte may be counted twice for
//! one class, and the tree may be a million levels deep.
//!
//! - Read:  book/src/ch12/dominators.md
//! - Tests: tests/04_retained_by_class.rs
//! - Run:   cargo learn retained_by_class
//! - Stuck: cargo learn hint retained_by_class

use ch12_tools::heap::{Graph, ROOT};

/// For each class, the bytes that are dominated by at least one object of it, its own included.
///
/// In `tree` each node points at those that it owns. `retained` and `class_of` have an entry for
/// each node, and classes are numbered below `classes`. The root's class means nothing.
pub fn by_class(tree: &Graph, retained: &[u64], class_of: &[usize], classes: usize) -> Vec<u64> {
    let _ = (tree.edges(ROOT), retained, class_of);
    todo!("total the retained sizes of {classes} classes")
}

#[path = "tests/04_retained_by_class.rs"]
mod tests;
