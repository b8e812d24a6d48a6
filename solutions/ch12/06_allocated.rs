//! Solution: how much a program allocated, from the trace of its run.

use ch12_tools::report::{Entry, Line};

/// The bytes that were allocated in the run, as far as its trace can tell.
pub fn allocated(trace: &[Line]) -> u64 {
    // SOLUTION
    let (mut total, mut left) = (0, 0);
    for line in trace {
        let (before, after) = match &line.entry {
            Entry::Pause(pause) => (pause.before, pause.after),
            Entry::End { used, .. } => (*used, *used),
            _ => continue,
        };
        total += before.saturating_sub(left);
        left = after;
    }
    total
    // STARTER
    // let pauses = trace.iter().filter(|line| matches!(line.entry, Entry::Pause(_)));
    // todo!("add up what was allocated around {} pauses", pauses.count())
    // END
}

#[path = "../../exercises/ch12/tests/06_allocated.rs"]
mod tests;
