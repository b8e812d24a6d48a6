//! Solution: string deduplication, which shares arrays where `intern` would share strings.

use std::collections::{HashMap, HashSet};

use ch03_runtime::prelude::*;
use ch07_strings::Text;

/// A string's array. `string.follow(&VALUE)` reads it, and `string.set(&VALUE, handle)` writes it.
pub static VALUE: KnownField<Handle> = KnownField::new("java/lang/String", "value");

/// Makes equal strings share the array of the first of them. Returns the total size of the arrays
/// that none of these strings uses any longer.
pub fn share_arrays(t: &Thread, strings: &[Handle]) -> usize {
    // SOLUTION
    let (mut first, mut replaced, mut kept) = (HashMap::new(), HashMap::new(), HashSet::new());
    for string in strings.iter().map(|&string| t.object(string)) {
        let array = string.follow(&VALUE).expect("every string has an array");
        let shared = *first.entry(Text::of(string)).or_insert(array);
        string.set(&VALUE, shared.handle());
        replaced.insert(array.oop(), array.size());
        kept.insert(shared.oop());
    }
    replaced.iter().filter(|(array, _)| !kept.contains(*array)).map(|(_, size)| size).sum()
    // STARTER
    // todo!("deduplicate {} strings in thread {}", strings.len(), t.id())
    // END
}

#[path = "../../exercises/ch07/tests/05_share_arrays.rs"]
mod tests;
