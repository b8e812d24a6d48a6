//! # Project: an interpreter
//!
//! The chapter's stack machine never learns about objects. Yours takes the place of the VM's real
//! interpreter, on the real heap, and ends up running the JDK's collections. `src/numbers.rs` has
//! Java's arithmetic, and the project's page lists what the rest of the VM will do for you.
//!
//! - Read:  book/src/projects/interpreter.md
//! - Tests: tests/50_interpreter.rs
//! - Run:   cargo learn interpreter
//! - Stuck: cargo learn hint interpreter

use ch03_runtime::prelude::*;
use ch03_runtime::seam::Engine;

/// Your interpreter. The VM comes to it whenever a Java method has to run.
pub struct Interpreter;

impl Engine for Interpreter {
    /// `arguments` has one value for each argument, whatever its size, starting with any receiver.
    fn call(&self, t: &mut Thread, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        todo!("run {method} on {arguments:?}, in thread {}", t.id())
    }

    fn initialize(&self, t: &mut Thread, class: ClassRef) -> Result<()> {
        ch04_interpreter::initialize::initialize(t, class)
    }
}

#[path = "tests/50_interpreter.rs"]
mod tests;
