//! Solution: the least heap in which a program runs.

use jdk_samples::Output;

/// The fewest megabytes, from 1 to `most`, with which `run` succeeds. If it runs out of memory
/// even with `most`, or fails for any other reason, the error is that run's output.
pub fn smallest_heap(most: u32, mut run: impl FnMut(u32) -> Output) -> Result<u32, Output> {
    // SOLUTION
    let is_short = |output: &Output| output.text().contains("java.lang.OutOfMemoryError");
    let first = run(most);
    if is_short(&first) || first.code() != Some(0) {
        return Err(first);
    }
    let (mut too_small, mut enough) = (0, most);
    while enough - too_small > 1 {
        let middle = too_small.midpoint(enough);
        match run(middle) {
            output if is_short(&output) => too_small = middle,
            output if output.code() == Some(0) => enough = middle,
            output => return Err(output),
        }
    }
    Ok(enough)
    // STARTER
    // todo!("start with {}", run(most))
    // END
}

#[path = "../../exercises/ch13/tests/04_smallest_heap.rs"]
mod tests;
