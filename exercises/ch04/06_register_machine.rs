//! # A register machine of your own (stretch, about 40 minutes)
//!
//! The book jumps from a stack machine in a `match` to a register machine with no loop at all. Write the
//! one in between: a safe interpreter for the real translator's output, which counts its steps.
//!
//! You need seven kinds of `Op`: `Move`, `Const`, `Binary`, `Jump`, `Branch`, `Invoke` and `Return`. They
//! are declared in `chapters/ch04-interpreter/src/form/mod.rs`. `apply` does arithmetic, and `passes`
//! decides a branch. Every value is an `int`, and a method calls only itself, with at most four arguments.
//!
//! - Read:  book/src/ch04/fusing.md
//! - Tests: tests/06_register_machine.rs
//! - Run:   cargo learn register_machine
//! - Stuck: cargo learn hint register_machine

use ch04_interpreter::form::{Form, Op, Operand, Test};
use exercises_ch04::apply;

/// Runs a static method that works only on `int`s and calls only itself. Returns its result, and
/// adds the number of steps that ran to `count`.
pub fn run(form: &Form, arguments: &[i32], count: &mut u64) -> i32 {
    let mut slots = arguments.to_vec();
    slots.resize(form.frame_slots as usize, 0);
    let returns = |op: &Op| matches!(op, Op::Return(_, Operand::Reg(_)));
    let _helpers = (apply, passes, returns);
    todo!("run these, from {count} steps and the slots {slots:?}:\n{form}")
}

/// Whether a branch is taken.
fn passes(test: Test, left: i32, right: i32) -> bool {
    let outcomes = [Test::LESS, Test::EQUAL, Test::GREATER];
    test.0 & outcomes[(left.cmp(&right) as i8 + 1) as usize] != 0
}

#[path = "tests/06_register_machine.rs"]
mod tests;
