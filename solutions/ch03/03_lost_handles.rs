//! Solution: building a list without losing or hoarding handles.

use ch03_runtime::prelude::*;

/// An `Object[]` that holds `text` as a string, and then `rest`.
fn cell(t: &mut Thread, text: &str, rest: Handle) -> Result<Handle> {
    // SOLUTION
    t.scope_keeping(|t| {
        let (class, string) = (t.boot_class("java/lang/Object")?, t.new_string(text)?);
        t.array_of_objects(class, [string, rest], |_, element| Ok(element))
    })
    // STARTER
    // t.scope(|t| {
    //     let (class, string) = (t.boot_class("java/lang/Object")?, t.new_string(text)?);
    //     t.array_of_objects(class, [string, rest], |_, element| Ok(element))
    // })
    // END
}

/// A chain of cells that holds these words in order. It leaves one new local handle at most.
pub fn list(t: &mut Thread, words: &[String]) -> Result<Handle> {
    let mut rest = Handle::NULL;
    // SOLUTION
    t.scope_keeping(|t| {
        for word in words.iter().rev() {
            rest = cell(t, word, rest)?;
        }
        Ok(rest)
    })
    // STARTER
    // for word in words.iter().rev() {
    //     rest = cell(t, word, rest)?;
    // }
    // Ok(rest)
    // END
}

#[path = "../../exercises/ch03/tests/03_lost_handles.rs"]
mod tests;
