//! # Turn a virtual call into a direct one (stretch, about 30 minutes)
//!
//! Most methods that could be overridden never are. A JIT compiler that knows this can call them
//! directly, and then inline them. Write the analysis that tells it.
//!
//! Given a method and every class loaded so far, `single_target` returns the method that a virtual call
//! must reach, if there is just one. Abstract classes have no instances, so they do not count as
//! receivers. A call that would throw `AbstractMethodError` has no target.
//!
//! - Read:  book/src/ch02/dispatch.md
//! - Tests: tests/07_single_target.rs
//! - Run:   cargo learn single_target
//! - Stuck: cargo learn hint single_target

use ch01_classfile::Access;
use ch02_classloader::lab::{Class, Method};
use ch02_classloader::{LoadedClass, dispatch};

/// The one method that `invokevirtual` can reach when it names `method` through the class that
/// declares it, given all the classes that are `loaded`. `None` if there are several, or none.
pub fn single_target(owner: &Class, method: &Method, loaded: &[Class]) -> Option<Method> {
    let position = owner.methods().position(|declared| declared == *method)?;
    let slot = dispatch::vtable(owner).ok()?.method_slots[position];
    let can_be_instantiated = |class: &&Class| !class.access().contains(Access::ABSTRACT);
    todo!("look at slot {slot:?} of {:?}", loaded.iter().filter(can_be_instantiated))
}

#[path = "tests/07_single_target.rs"]
mod tests;
