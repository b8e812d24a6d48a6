//! # How deep is the stack? (stretch, about 40 minutes)
//!
//! Every `Code` attribute declares `max_stack`. Work it out for yourself, and compare your answer
//! with javac's on every method of `java.base`.
//!
//! `stack_change` says how many slots an instruction adds or removes. The starter adds these up
//! from top to bottom, which is right only for code with no branches. Follow the paths that
//! execution can take. You may assume that all paths to an instruction reach it with the same
//! depth, and that there is no `jsr`.
//!
//! - Read:  book/src/ch01/bytecode.md
//! - Tests: tests/06_max_stack.rs
//! - Run:   cargo learn max_stack
//! - Stuck: cargo learn hint max_stack

use ch01_classfile::{Code, ConstantPool, FormatError, Instructions};
use exercises_ch01::stack_change;

/// The most slots that the operand stack holds on any path through a method.
pub fn max_stack(code: &Code, pool: &ConstantPool) -> Result<i32, FormatError> {
    let (mut depth, mut deepest) = (0, 0);
    for decoded in Instructions::at(code.bytecode, 0) {
        depth += stack_change(decoded?.1, pool)?;
        deepest = deepest.max(depth);
    }
    Ok(deepest)
}

#[path = "tests/06_max_stack.rs"]
mod tests;
