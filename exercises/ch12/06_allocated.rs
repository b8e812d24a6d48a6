//! # How much was allocated? (measure, about 15 minutes)
//!
//! No event says that an object was allocated, since that would cost more than allocating it. Work out the
//! total from the entries that there are: `Pause`, with its `before` and `after`, and `End`. The heap
//! starts empty. If it has shrunk between two pauses, count nothing for that stretch. The last test traces
//! a real program that allocates 200 MB.
//!
//! - Read:  book/src/ch12/report.md
//! - Tests: tests/06_allocated.rs
//! - Run:   cargo learn allocated
//! - Stuck: cargo learn hint allocated

use ch12_tools::report::{Entry, Line};

/// The bytes that were allocated in the run, as far as its trace can tell.
pub fn allocated(trace: &[Line]) -> u64 {
    let pauses = trace.iter().filter(|line| matches!(line.entry, Entry::Pause(_)));
    todo!("add up what was allocated around {} pauses", pauses.count())
}

#[path = "tests/06_allocated.rs"]
mod tests;
