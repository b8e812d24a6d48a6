//! # Is eight enough? (measure, about 15 minutes)
//!
//! Each class carries a display of eight superclasses, and we took that number from HotSpot on trust.
//! Find out what a smaller one would lose. Write `display_size_for`, and the last test will run it on
//! every class in `java.base`.
//!
//! Guess first: how many places would serve half of the classes, and how many would serve 99 in 100?
//! Then see, with `cargo test -p exercises-ch03 --test display_depth -- --nocapture`.
//!
//! - Read:  book/src/ch03/metaspace.md
//! - Tests: tests/04_display_depth.rs
//! - Run:   cargo learn display_depth
//! - Stuck: cargo learn hint display_depth

use ch03_runtime::prelude::*;

/// The smallest `DISPLAY_SIZE` with which at least `percent` of these classes would have a place
/// in their own display. Interfaces never have one, and do not count. Zero if nothing counts.
pub fn display_size_for(classes: &[ClassRef], percent: usize) -> usize {
    todo!("find the size that serves {percent}% of {} classes", classes.len())
}

#[path = "tests/04_display_depth.rs"]
mod tests;
