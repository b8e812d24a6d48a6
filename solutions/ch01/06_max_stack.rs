//! Solution: working out `max_stack`, as a compiler must.

use ch01_classfile::{Code, ConstantPool, FormatError, Instructions};
use exercises_ch01::stack_change;

/// The most slots that the operand stack holds on any path through a method.
pub fn max_stack(code: &Code, pool: &ConstantPool) -> Result<i32, FormatError> {
    // SOLUTION
    let mut pending = vec![(0, 0)];
    pending.extend(code.exception_table.iter().map(|row| (usize::from(row.handler), 1)));
    let (mut visited, mut deepest) = (vec![false; code.bytecode.len()], 0);
    while let Some((pc, depth)) = pending.pop() {
        let mut rest = Instructions::at(code.bytecode, pc);
        let Some((_, instruction)) = rest.next().transpose()? else { continue };
        if std::mem::replace(&mut visited[pc], true) {
            continue;
        }
        let after = depth + stack_change(instruction, pool)?;
        deepest = deepest.max(depth).max(after);
        pending.extend(instruction.targets().map(|target| (target, after)));
        if instruction.falls_through() {
            pending.push((rest.pc(), after));
        }
    }
    // STARTER
    // let (mut depth, mut deepest) = (0, 0);
    // for decoded in Instructions::at(code.bytecode, 0) {
    //     depth += stack_change(decoded?.1, pool)?;
    //     deepest = deepest.max(depth);
    // }
    // END
    Ok(deepest)
}

#[path = "../../exercises/ch01/tests/06_max_stack.rs"]
mod tests;
