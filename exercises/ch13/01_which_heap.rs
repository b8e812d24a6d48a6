//! # Which heap? (warm-up, about 15 minutes)
//!
//! A start-up script has been through many hands, and sets the heap's limit in several places. Say which setting the
//! VM obeys. `command` is all that follows `java`, and no word has a space in it. Of the options that you will meet,
//! only `-cp` and `--add-opens` take the next word as their value.
//!
//! The tests ask your JDK's `java` the same questions, so you need not take our word for the answers.
//!
//! - Read:  book/src/ch13/launcher.md
//! - Tests: tests/01_which_heap.rs
//! - Run:   cargo learn which_heap
//! - Stuck: cargo learn hint which_heap

/// The size, such as `64m`, that the heap's limit ends up with, if anything sets it.
pub fn max_heap<'a>(environment: &[(&str, &'a str)], command: &'a str) -> Option<&'a str> {
    todo!("read `{command}`, given {environment:?}")
}

#[path = "tests/01_which_heap.rs"]
mod tests;
