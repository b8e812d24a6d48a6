//! An optimisation pass of your own, which will end up compiling the JDK's code.
//!
//! It works out the least and the most that each `int` can be, and uses that to answer comparisons
//! before the program runs. A range check is one such comparison.
//!
//! - Read:  book/src/projects/own-pass.md
//! - Tests: tests/50_own_pass.rs
//! - Run:   cargo learn own_pass
//! - Stuck: cargo learn hint own_pass

use std::collections::HashMap;

use ch01_classfile::instruction::Operator;
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::form::Test;
use ch11_jit::ir::{BlockId, End, Flow, Graph, Id, Op};

/// The `int`s from `min` to `max`, both included. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The least.
    pub min: i32,
    /// The most.
    pub max: i32,
}

impl Span {
    /// Every `int`, which is to say that we know nothing.
    pub const ALL: Span = Span { min: i32::MIN, max: i32::MAX };

    /// A span that holds `x operator y`, for every `x` in this one and `y` in the other.
    pub fn apply(self, operator: Operator, other: Span) -> Span {
        todo!("stage 1: {self:?} {operator:?} {other:?}")
    }
}

/// Runs the pass.
pub fn run(graph: &mut Graph) {
    todo!("stage 2: improve\n{graph}")
}

#[path = "tests/50_own_pass.rs"]
mod tests;
