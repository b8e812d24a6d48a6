//! Solution: an exact profiler for the stack machine.

use std::collections::BTreeMap;

use ch04_interpreter::stack_machine::{Fault, StackMachine};

/// What one method has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// The instructions that it ran itself.
    pub own: u64,
    /// The instructions that ran while it was anywhere on the stack.
    pub total: u64,
}

/// Runs the machine to its end, and returns the cost of each method by name.
pub fn profile<'a>(mut machine: StackMachine<'a>) -> Result<BTreeMap<&'a str, Cost>, Fault> {
    let mut costs = BTreeMap::<&str, Cost>::new();
    // SOLUTION
    while let Some(running) = machine.frames.last() {
        costs.entry(running.name).or_default().own += 1;
        let active: std::collections::BTreeSet<_> =
            machine.frames.iter().map(|frame| frame.name).collect();
        for name in active {
            costs.entry(name).or_default().total += 1;
        }
        machine.step()?;
    }
    Ok(costs)
    // STARTER
    // todo!("step {:?} and fill in {:?}", &mut machine.frames, &mut costs)
    // END
}

#[path = "../../exercises/ch04/tests/02_profile.rs"]
mod tests;
