//! Solution: exception handlers for the stack machine.

use ch01_classfile::ConstantPool;
use ch04_interpreter::stack_machine::{Fault, StackMachine, Value};
use exercises_ch04::is_a;

/// Runs the machine to its end, giving each exception to the handler that Java would.
pub fn run_catching(
    machine: &mut StackMachine<'_>,
    pool: &ConstantPool<'_>,
) -> Result<Option<Value>, Fault> {
    loop {
        match machine.run() {
            Err(Fault::Thrown(class)) if unwind(machine, pool, class)? => {}
            finished => return finished,
        }
    }
}

/// Leaves the machine at the handler for an exception of this class, and says whether it found one.
fn unwind(
    machine: &mut StackMachine<'_>,
    pool: &ConstantPool<'_>,
    thrown: &str,
) -> Result<bool, Fault> {
    // SOLUTION
    while let Some(frame) = machine.frames.last_mut() {
        for row in frame.code.exception_table.iter() {
            let covers = (row.start.into()..row.end.into()).contains(&frame.pc);
            if covers && (row.catch_type == 0 || is_a(thrown, pool.class_name(row.catch_type)?)) {
                (frame.pc, frame.stack) = (row.handler.into(), vec![Value::Null]);
                return Ok(true);
            }
        }
        machine.frames.pop();
    }
    Ok(false)
    // STARTER
    // let is_error = is_a(thrown, "java/lang/Error");
    // todo!("search {} frames with {pool:?} (error: {is_error})", machine.frames.len())
    // END
}

#[path = "../../exercises/ch04/tests/03_catch_it.rs"]
mod tests;
