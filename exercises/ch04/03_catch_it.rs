//! # Teach the stack machine to catch (build, about 25 minutes)
//!
//! The stack machine stops where Java would throw, with every `pc` still in place. Write `unwind`, which
//! finds the handler and leaves the machine ready to run it.
//!
//! A frame's table is `frame.code.exception_table`. `pool.class_name` gives the class that a row catches,
//! and `is_a(thrown, class)` knows which exceptions extend which. This machine has no objects, so give the
//! handler `Value::Null` in place of the exception.
//!
//! - Read:  book/src/ch04/exceptions.md
//! - Tests: tests/03_catch_it.rs
//! - Run:   cargo learn catch_it
//! - Stuck: cargo learn hint catch_it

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
    let is_error = is_a(thrown, "java/lang/Error");
    todo!("search {} frames with {pool:?} (error: {is_error})", machine.frames.len())
}

#[path = "tests/03_catch_it.rs"]
mod tests;
