//! # Two originals (bug, about 10 minutes)
//!
//! This pool is safe Rust, takes a lock for every access, and has no data race. Yet once in a long
//! while, two classes that say `"espresso"` get different objects. Find out how, and fix it without
//! holding a lock during `allocate`.
//!
//! - Read:  book/src/ch07/threads.md
//! - Tests: tests/03_two_originals.rs
//! - Run:   cargo learn two_originals
//! - Stuck: cargo learn hint two_originals

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::RwLock;

/// A string table in miniature. An `Arc<str>` stands for an object on the heap.
#[derive(Default)]
pub struct Pool(RwLock<HashMap<String, Arc<str>>>);

impl Pool {
    /// The one object with this text. `allocate` makes an object, and may take any time, so no
    /// lock may be held while it runs.
    pub fn literal(&self, text: &str, allocate: impl FnOnce(&str) -> Arc<str>) -> Arc<str> {
        if let Some(found) = self.0.read().get(text) {
            return found.clone();
        }
        let made = allocate(text);
        self.0.write().insert(text.to_owned(), made.clone());
        made
    }
}

#[path = "tests/03_two_originals.rs"]
mod tests;
