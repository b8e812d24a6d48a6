//! Solution: an interpreter for the register form.

use ch04_interpreter::form::{Form, Op, Operand, Test};
use exercises_ch04::apply;

/// Runs a static method that works only on `int`s and calls only itself. Returns its result, and
/// adds the number of steps that ran to `count`.
pub fn run(form: &Form, arguments: &[i32], count: &mut u64) -> i32 {
    let mut slots = arguments.to_vec();
    slots.resize(form.frame_slots as usize, 0);
    // SOLUTION
    let mut pc = 0;
    loop {
        let step = &form.steps[pc];
        (pc, *count) = (pc + 1, *count + 1);
        let slot = |slot: u16| slots[usize::from(slot)];
        let value = |operand| match operand {
            Operand::Reg(source) => slot(source),
            Operand::Immediate(value) => value,
        };
        slots[usize::from(step.dst)] = match step.op {
            Op::Move(source) => slot(source),
            Op::Const(bits) => bits as i32,
            Op::Binary(operator, _, left, right) => apply(slot(left), operator, value(right)),
            Op::Invoke(call) => {
                let sources = &call.sources[..arguments.len()];
                run(form, &sources.iter().map(|&it| slot(it)).collect::<Vec<_>>(), count)
            }
            Op::Return(_, result) => return value(result),
            Op::Jump(target) => {
                pc = target as usize;
                continue;
            }
            Op::Branch { test, left, right, target, .. } => {
                if passes(test, slot(left), value(right)) {
                    pc = target as usize;
                }
                continue;
            }
            ref other => panic!("{other:?} is more than this machine can do"),
        };
    }
    // STARTER
    // let returns = |op: &Op| matches!(op, Op::Return(_, Operand::Reg(_)));
    // let _helpers = (apply, passes, returns);
    // todo!("run these, from {count} steps and the slots {slots:?}:\n{form}")
    // END
}

/// Whether a branch is taken.
fn passes(test: Test, left: i32, right: i32) -> bool {
    let outcomes = [Test::LESS, Test::EQUAL, Test::GREATER];
    test.0 & outcomes[(left.cmp(&right) as i8 + 1) as usize] != 0
}

#[path = "../../exercises/ch04/tests/06_register_machine.rs"]
mod tests;
