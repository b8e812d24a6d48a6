//! Solution: the weight of an object and of all that it leads to.

// SOLUTION
use std::collections::HashSet;

// END
use ch03_runtime::prelude::*;

/// The total size of `root` and of every object that can be reached from it, each counted once.
pub fn deep_size(root: Ref<'_>) -> usize {
    // SOLUTION
    let (mut seen, mut unvisited, mut total) = (HashSet::new(), vec![root], 0);
    while let Some(object) = unvisited.pop() {
        if seen.insert(object.oop()) {
            total += object.size();
            unvisited.extend(contents(object).into_iter().filter_map(|value| match value {
                Value::Object(handle) => root.thread().get(handle),
                _ => None,
            }));
        }
    }
    total
    // STARTER
    // todo!("weigh {root:?}, which holds {:?}", contents(root))
    // END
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

#[path = "../../exercises/ch03/tests/02_deep_size.rs"]
mod tests;
