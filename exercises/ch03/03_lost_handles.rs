//! # Lost handles (bug, about 15 minutes)
//!
//! `list` builds a linked list in the Java heap. It has no `unsafe`, the compiler is content, and the
//! list comes back empty. Find out why.
//!
//! Your fix will probably uncover a second fault. `list` promises to leave its caller just one new
//! handle, however long the list is. The methods that make and release handles are in
//! `chapters/ch03-runtime/src/handle.rs`.
//!
//! - Read:  book/src/ch03/handles.md
//! - Tests: tests/03_lost_handles.rs
//! - Run:   cargo learn lost_handles
//! - Stuck: cargo learn hint lost_handles

use ch03_runtime::prelude::*;

/// An `Object[]` that holds `text` as a string, and then `rest`.
fn cell(t: &mut Thread, text: &str, rest: Handle) -> Result<Handle> {
    t.scope(|t| {
        let (class, string) = (t.boot_class("java/lang/Object")?, t.new_string(text)?);
        t.array_of_objects(class, [string, rest], |_, element| Ok(element))
    })
}

/// A chain of cells that holds these words in order. It leaves one new local handle at most.
pub fn list(t: &mut Thread, words: &[String]) -> Result<Handle> {
    let mut rest = Handle::NULL;
    for word in words.iter().rev() {
        rest = cell(t, word, rest)?;
    }
    Ok(rest)
}

#[path = "tests/03_lost_handles.rs"]
mod tests;
