//! # Where does the time go? (measure, about 20 minutes)
//!
//! A profiler shows two numbers for each method: what it spent itself, and what was spent in it and in
//! all that it called. Write one that counts instructions, by calling `machine.step()` and looking at
//! `machine.frames`.
//!
//! An `invokestatic` belongs to the caller, and a return to the callee. No method's total can be more than
//! the whole program's.
//!
//! - Read:  book/src/ch04/control.md
//! - Tests: tests/02_profile.rs
//! - Run:   cargo learn profile
//! - Stuck: cargo learn hint profile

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
    todo!("step {:?} and fill in {:?}", &mut machine.frames, &mut costs)
}

#[path = "tests/02_profile.rs"]
mod tests;
