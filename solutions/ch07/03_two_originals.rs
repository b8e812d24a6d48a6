//! Solution: a pool of strings that lets go of its lock while it allocates.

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
        // SOLUTION
        self.0.write().entry(text.to_owned()).or_insert(made).clone()
        // STARTER
        // self.0.write().insert(text.to_owned(), made.clone());
        // made
        // END
    }
}

#[path = "../../exercises/ch07/tests/03_two_originals.rs"]
mod tests;
