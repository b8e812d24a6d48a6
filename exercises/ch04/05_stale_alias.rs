//! # The load that came too late (bug, about 20 minutes)
//!
//! This little translator turns `int` expressions into steps, and like the real one it emits nothing for
//! a load. It has two bugs, and they have the same cause. Fix them, without giving up laziness: the tests
//! count the steps too.
//!
//! Each failure shows the Java, and the steps that it became.
//!
//! - Read:  book/src/ch04/fusing.md
//! - Tests: tests/05_stale_alias.rs
//! - Run:   cargo learn stale_alias
//! - Stuck: cargo learn hint stale_alias

use ch01_classfile::instruction::{Operator, StackOp};
use ch01_classfile::{Code, Instruction};
use exercises_ch04::{Source, Step};

/// Translates straight-line `int` code to steps, and says where the method's result is left.
pub fn translate(code: Code<'_>) -> (Vec<Step>, Source) {
    let mut it = Translator { steps: Vec::new(), stack: Vec::new(), unused: code.max_locals };
    for (_, instruction) in code.instructions().flatten() {
        match instruction {
            Instruction::ConstInt(value) => it.stack.push(Source::Constant(value)),
            Instruction::Load(_, local) => it.stack.push(Source::Slot(local)),
            Instruction::Stack(StackOp::Dup) => it.stack.extend(it.stack.last().copied()),
            Instruction::Arithmetic(operator, _) => {
                let (right, left, slot) = (it.pop(), it.pop(), it.fresh());
                it.steps.push(Step::Binary(slot, left, operator, right));
                it.stack.push(Source::Slot(slot));
            }
            Instruction::Store(_, local) => {
                let value = it.pop();
                it.before_changing(local);
                it.steps.push(Step::Move(local, value));
            }
            Instruction::Increment(local, amount) => {
                let amount = Source::Constant(amount.into());
                it.steps.push(Step::Binary(local, Source::Slot(local), Operator::Add, amount));
            }
            Instruction::Return(_) => break,
            other => panic!("{other:?} is not straight-line int code"),
        }
    }
    let result = it.pop();
    (it.steps, result)
}

struct Translator {
    steps: Vec<Step>,
    /// Where each value on the operand stack can be found.
    stack: Vec<Source>,
    /// The first slot that no step has used.
    unused: u16,
}

impl Translator {
    fn pop(&mut self) -> Source {
        self.stack.pop().expect("the code has been verified")
    }

    fn fresh(&mut self) -> u16 {
        self.unused += 1;
        self.unused - 1
    }

    fn before_changing(&mut self, local: u16) {
        let old = Source::Slot(local);
        if let Some(depth) = self.stack.iter().position(|&entry| entry == old) {
            let copy = self.fresh();
            self.steps.push(Step::Move(copy, old));
            self.stack[depth] = Source::Slot(copy);
        }
    }
}

#[path = "tests/05_stale_alias.rs"]
mod tests;
