//! # How much does it really hold? (build, about 25 minutes)
//!
//! Every `String` is 24 bytes, which is not what anybody wants to know. Write `deep_size`, which adds up
//! an object and everything that can be reached from it. `contents` gives an object's values, and
//! `root.thread().get(handle)` turns one that is a `Value::Object` back into a `Ref`.
//!
//! Count each object once, survive cycles and very long lists, and change nothing in the heap.
//!
//! - Read:  book/src/ch03/handles.md
//! - Tests: tests/02_deep_size.rs
//! - Run:   cargo learn deep_size
//! - Stuck: cargo learn hint deep_size

use ch03_runtime::prelude::*;

/// The total size of `root` and of every object that can be reached from it, each counted once.
pub fn deep_size(root: Ref<'_>) -> usize {
    todo!("weigh {root:?}, which holds {:?}", contents(root))
}

/// The elements of an array, or the fields of any other object.
fn contents(object: Ref<'_>) -> Vec<Value> {
    if let Some((_, length)) = object.as_array() {
        return (0..length).map(|index| object.element(index)).collect();
    }
    let class = object.class();
    let fields = class.ancestry().flat_map(|class| class.fields.pointers());
    fields.filter(|field| !field.is_static()).map(|field| object.field(field)).collect()
}

#[path = "tests/02_deep_size.rs"]
mod tests;
